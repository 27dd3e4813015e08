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

# A file's prefix names its exit status. These are correct, but their text gives no way to tell.
unsure=" ok-reference-returned-as-integer.ll ok-elided-lines.txt ok-undefined-attributes-and-metadata.txt "
for file in "$SHARED"/{addresses,cases,pasted,excerpts}/*; do
  name=$(basename "$file")
  case $name in
    ok-* | alarm-*) expected=0 ;;
    doubt-*) expected='[13]' ;;
    *) expected=1 ;;
  esac
  [[ $unsure != *" $name "* ]] || expected=3
  status=0
  "$STATEPOINT" check --json "$file" >"$scratch/report" || status=$?
  [[ $status =~ $expected ]] || fail "$file: exit status $status, not $expected"
  if [[ $name == alarm-* ]] && ! grep -q llvm-false-alarm "$scratch/report"; then
    fail "$file: no note on LLVM's false alarm"
  fi
done

safe() { "$STATEPOINT" check "${@:2}" 2>"$scratch/log" || fail "$1 is not safe: $(cat "$scratch/log")"; }
for seed in $(seq 20); do
  "$SHARED/tools/irgen" mixed --seed "$seed" >"$scratch/before.ll"
  opt-22 -S -passes=rewrite-statepoints-for-gc "$scratch/before.ll" -o "$scratch/after.ll"
  safe "irgen mixed --seed $seed" "$scratch/before.ll" "$scratch/after.ll"
  safe "irgen mixed --seed $seed, as rewritten," --as-written "$scratch/after.ll"
done
for file in "$SHARED"/toy/programs/*.ll; do
  for passes in mem2reg 'default<O2>'; do
    opt-22 -S -passes="$passes" "$file" -o "$scratch/program.ll"
    safe "$file after $passes" "$scratch/program.ll"
  done
done
exit "$failed"
