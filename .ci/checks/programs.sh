# Whole programs are checked and run against the toy's runtime, with its real collector for a judge.
runtime=.ci/checks/toy-runtime.ll cases=$SHARED/toy/cases
opt-22 -disable-output $runtime
run="$STATEPOINT run --mem2reg --polls --function toy_main $runtime"
for expected in "$SHARED"/toy/programs/*.expected; do
  $run --quiet "${expected%.expected}.ll" "$SHARED/toy/programs/lib.ll" | diff "$expected" -
done

# Takes an exit status, a pattern that the output must hold, and the arguments.
expect() {
  local status=0 output
  output=$("$STATEPOINT" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output =~ $2 ]] || { echo "${*:3}: status $status, and: $output" >&2; exit 1; }
}
wrong() { expect 1 "$1" check --program $runtime "${@:2}"; }
faults() { expect 1 'error\[fault\]' run --quiet --max-steps 250000 --function toy_main $runtime "$@"; }
right() {
  expect 0 ': safe' check --program $runtime "$cases/$2"
  expect 0 "^$1\$" run --quiet --function toy_main $runtime "$cases/$2"
}
both() { wrong "$@" && faults "${@:2}"; }
both 'unregistered-root.: `@b`' "$cases/bad-global-not-registered.ll"
both interior-escape "$cases/bad-interior-argument.ll"
both leaf-reaches-safepoint "$cases"/{bad-leaf-in-other-module,other-module}.ll
expect 1 leaf-reaches-safepoint check --program "$cases"/{bad-leaf-in-other-module,other-module}.ll
both unpolled-cycle --require-polls "$cases/bad-loop-without-poll.ll"
both 'missing-barrier.: `%box` is stored in `%b`' "$cases/bad-missing-write-barrier.ll"
both unwrapped-call "$cases/bad-poll-added-after-rewrite.ll"
expect 1 'would hide the bug' check "$cases/bad-poll-added-after-rewrite.ll"
wrong opt-fails --polls "$cases/bad-poll-function-missing.ll"
right 4 ok-header-length.ll
right 42 ok-registered-stack-slot.ll
right 42 ok-search-allocator-returns-same.ll
expect 0 'found no fault' run --search "$cases/ok-search-allocator-returns-same.ll"
expect 0 ': safe' check --program $runtime "$cases/other-module.ll"

"$SHARED/toy/plant" --each 1 --at-least 90 --run "$run" --check "$STATEPOINT check --program --mem2reg --json $runtime"
