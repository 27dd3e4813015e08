# Polls go where opt puts them: in LLVM's tests, the probes, real programs and generated ones.
programs=$(mktemp -d)
trap 'rm -rf "$programs"' EXIT
for seed in $(seq 20); do
  "$SHARED/tools/irgen" mixed --seed "$seed" | cat - tests/fixtures/poll-function.ll >"$programs/irgen-$seed.ll"
done
probes=$SHARED/probes/place-safepoints-probes.ll
conform() {
  "$SHARED/tools/conform" rewrite --product "$STATEPOINT opt" \
    --passes 'function(mem2reg,place-safepoints),rewrite-statepoints-for-gc' "$@"
}
# opt rewrites no module that names an unknown strategy, and conform would skip the probes for it.
grep -v 'gc "toy"\|musttail' "$probes" | sed -e '/@mt()/,$d' -e 's/asm "nop", ""()/& "gc-leaf-function"/' >"$programs/probes.ll"

for inputs in "$SHARED/llvm-tests/polls" "$SHARED/toy/programs" "$programs"; do
  conform "$inputs"
done
conform --passes place-safepoints "$probes" tests/files/polls
for flag in no-entry no-backedge no-call all-backedges split-backedge counted-loop-trip-width={8,31,64}; do
  conform --flag="-spp-$flag" "$programs/probes.ll"
  conform --flag="-spp-$flag" --passes place-safepoints "$probes"
done
