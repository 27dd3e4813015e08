# The rewrite gives what opt gives: on LLVM's tests, and on programs from both generators.
programs=$(mktemp -d)
trap 'rm -rf "$programs"' EXIT
for seed in $(seq 20); do
  "$SHARED/tools/irgen" mixed --seed "$seed" >"$programs/irgen-$seed.ll"
done
cargo run --locked --quiet --features worker --example generate -- mixed --into "$programs" --count 200
"$SHARED/tools/conform" rewrite "$SHARED/llvm-tests/rewrite" --product "$STATEPOINT opt"
"$SHARED/tools/conform" rewrite "$programs" tests/files/rewrite --product "$STATEPOINT opt"

# So does `statepoint rewrite`, which is what the page shows. Status 1 only means that it has findings.
cat >"$programs/rewrite" <<'SCRIPT'
flags=$(printf '%s\n' "$@" | sed -nE '/^-rs4gc/{s/=0$/=false/;s/=1$/=true/}; s/^-(spp|rs4gc)/-&/p')
"$STATEPOINT" rewrite $flags - || [ $? = 1 ]
SCRIPT
"$SHARED/tools/conform" rewrite "$SHARED/llvm-tests/rewrite" --product "sh $programs/rewrite"
