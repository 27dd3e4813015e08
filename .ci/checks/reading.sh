# Modules survive reading and printing, and each pasted file gives the status that its prefix names.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
conform() { "$SHARED/tools/conform" print "$@" --product "$STATEPOINT opt"; }

conform "$SHARED/llvm-tests/syntax" --at-least 99.5
conform src/syntax/tests/language.ll

# A real program with debug info: the generator, with the parts of its libraries that it inlines.
cargo rustc --locked --features worker --example generate -- -g -O --emit=llvm-ir="$scratch/rustc.ll"
conform "$scratch/rustc.ll"

for file in "$SHARED"/pasted/* "$SHARED"/excerpts/*; do
  case $(basename "$file") in
  ok-* | alarm-*) expected=0 ;;
  doubt-*) expected='[13]' ;;
  *) expected=1 ;;
  esac
  status=0
  "$STATEPOINT" rewrite "$file" -o "$scratch/out.ll" 2>/dev/null || true
  "$STATEPOINT" check "$file" >"$scratch/log" 2>&1 || status=$?
  if [[ ! $status =~ ^$expected$ ]]; then
    cat "$scratch/log"
    echo "$file: status $status, expected $expected" >&2
    exit 1
  fi
  if [ "$expected" = 0 ]; then
    # The output still checks. `opt` knows only its own strategies.
    "$STATEPOINT" check "$scratch/out.ll"
    sed -E 's/ gc "[^"]*"/ gc "statepoint-example"/' "$scratch/out.ll" | opt-22 -disable-output
  fi
done
