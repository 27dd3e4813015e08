# Rare IR gets opt's rewrite where opt has one; otherwise a finding, and output that opt accepts.
for file in "$SHARED"/llvm-edges/*.ll; do
  passes=rewrite-statepoints-for-gc flags=()
  if [[ $(basename "$file") == mem2reg-* ]]; then
    passes="function(mem2reg),$passes" flags=(--mem2reg)
  fi
  opt() { (LLVM_DISABLE_SYMBOLIZATION=1 timeout 20 opt-22 -disable-output "$@" || exit 1) 2>&1; }
  if ! theirs=$(opt "$file"); then
    ours=$("$STATEPOINT" opt -disable-output -passes=verify "$file" 2>&1 || true)
    [[ $(head -1 <<<"$ours") == "$(head -1 <<<"$theirs")" ]] || { echo "$file: we say '$ours'" >&2; exit 1; }
  elif opt -passes="$passes" "$file" >/dev/null; then
    "$SHARED/tools/conform" rewrite "$file" --passes "$passes" --product "$STATEPOINT opt" >/dev/null ||
      { echo "$file: not opt's rewrite" >&2; exit 1; }
  else
    report=$("$STATEPOINT" check --json "${flags[@]}" "$file" || true)
    grep -q '"code":"opt-fails"' <<<"$report" || { echo "$file: no warning that opt fails" >&2; exit 1; }
    module=$("$STATEPOINT" rewrite "${flags[@]}" "$file" 2>/dev/null || true)
    grep -q '^define' <<<"$module"
    opt-22 -disable-output <<<"$module"
  fi
done
echo "edges: each file has opt's result, or a warning and valid output"

"$SHARED/tools/conform" rewrite tests/files/mem2reg --passes 'function(mem2reg),rewrite-statepoints-for-gc' \
  --product "$STATEPOINT opt"
node --test --test-reporter=spec .ci/checks/edges.test.js
