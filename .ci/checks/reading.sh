# Modules survive reading and printing, and what is made of a correct paste is valid IR.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
conform() { "$SHARED/tools/conform" print "$@" --product "$STATEPOINT opt"; }

conform "$SHARED/llvm-tests/syntax" --at-least 99.5
conform src/syntax/tests/language.ll

# A real program with debug info: the generator, with the parts of its libraries that it inlines.
cargo rustc --locked --features worker --example generate -- -g -O --emit=llvm-ir="$scratch/rustc.ll"
conform "$scratch/rustc.ll"

quietly() { "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && false; }; }
for file in "$SHARED"/{pasted,excerpts}/{ok,alarm}-*; do
  [[ -e $file ]] || continue
  quietly "$STATEPOINT" rewrite "$file" -o "$scratch/out.ll"
  # The output still checks. `opt` knows only its own strategies.
  quietly "$STATEPOINT" check --allow-unsure "$scratch/out.ll"
  grep -q '^; gc-strategy:' "$scratch/out.ll" || opt-22 -disable-output "$scratch/out.ll"
done
