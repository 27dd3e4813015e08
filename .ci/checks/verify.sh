# Both verifiers give LLVM's answers, and the precise rules find what they should and nothing else.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failed=0
fail() {
  echo "$1" >&2
  failed=1
}

conform() { "$SHARED/tools/conform" verify "$@" --product "$STATEPOINT opt"; }
conform "$SHARED/llvm-tests/verify"
conform tests/files/states tests/files/hazards
conform "$SHARED/llvm-tests/rewrite" --mutants 10

# Each structural test is accepted by both, or gets the same first message from both.
first_message() { "$@" -disable-output -passes=verify 2>&1 | sed -n '1{s/^.*: error: //;p}' || true; }
for file in tests/files/structure/*.ll; do
  theirs=$(first_message opt-22 "$file")
  ours=$(first_message "$STATEPOINT" opt "$file")
  [[ $ours == "$theirs" ]] || fail "$file: opt says '$theirs', we say '$ours'"
done

# A file's prefix names its exit status.
for file in "$SHARED"/cases/* "$SHARED"/pasted/*; do
  case $(basename "$file") in
    ok-* | alarm-*) expected=0 ;;
    *) expected=1 ;;
  esac
  status=0
  "$STATEPOINT" check --json "$file" >"$scratch/report" || status=$?
  [[ $status == "$expected" ]] || fail "$file: exit status $status, not $expected"
  if [[ $(basename "$file") == alarm-* ]] && ! grep -q llvm-false-alarm "$scratch/report"; then
    fail "$file: no note on LLVM's false alarm"
  fi
done

# The line that the manual gives for CI must not pass what `opt` rewrites wrongly without a word.
for file in "$SHARED"/cases/unsafe-*; do
  if "$STATEPOINT" check --allow opt-fails "$file" 2>/dev/null; then fail "$file: clean with --allow opt-fails"; fi
done

for seed in $(seq 20); do
  "$SHARED/tools/irgen" mixed --seed "$seed" >"$scratch/before.ll"
  opt-22 -S -passes=rewrite-statepoints-for-gc "$scratch/before.ll" -o "$scratch/after.ll"
  "$STATEPOINT" check "$scratch/before.ll" "$scratch/after.ll" || fail "irgen mixed --seed $seed is not clean"
done
exit "$failed"
