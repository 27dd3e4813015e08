# The rewrite gives what opt gives: on LLVM's tests, and on programs from both generators.
programs=$(mktemp -d)
trap 'rm -rf "$programs"' EXIT
for seed in $(seq 20); do
  "$SHARED/tools/irgen" mixed --seed "$seed" >"$programs/irgen-$seed.ll"
done
cargo run --locked --quiet --features worker --example generate -- mixed --into "$programs" --count 200
"$SHARED/tools/conform" rewrite "$SHARED/llvm-tests/rewrite" --product "$STATEPOINT opt"
"$SHARED/tools/conform" rewrite "$programs" tests/files/rewrite --product "$STATEPOINT opt"

# So does `statepoint rewrite`, which is what the page shows. It takes none of opt's flags, and
# status 1 only means that it has findings.
rewrite="sh -c '\"\$STATEPOINT\" rewrite - || [ \$? = 1 ]' ignored"
"$SHARED/tools/conform" rewrite "$SHARED/llvm-tests/rewrite" --product "$rewrite"
