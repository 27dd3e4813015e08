# Each toy program, with our polls and our rewrite, prints what it should under a real moving collector.
built=$(mktemp -d)
trap 'rm -rf "$built"' EXIT
for expected in "$SHARED"/toy/programs/*.expected; do
  program=$built/$(basename "$expected" .expected)
  PRE='' REWRITE="$STATEPOINT rewrite --mem2reg --polls" \
    "$SHARED/toy/build" "$program" "${expected%.expected}.ll" "$SHARED/toy/programs/lib.ll" 2>"$built/log" ||
    { cat "$built/log"; exit 1; }
  timeout 60 "$program" | diff "$expected" -
done
