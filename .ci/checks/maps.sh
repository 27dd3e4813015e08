# We read what llvm-readobj reads, name each slot rightly, and call nothing safe that llc cannot compile.
maps() { "$SHARED/tools/maps" --product "$STATEPOINT" "$@"; }
probes=("$SHARED"/probes/stack-map-probes-*.ll)

node --test --test-reporter=spec .ci/checks/maps.test.js &
tests=$!
maps "${probes[@]}" "$SHARED/llvm-tests/verify" "$SHARED/toy/programs"
for triple in aarch64-linux-gnu arm64-apple-macos x86_64-apple-macos x86_64-windows-msvc; do
  maps --llc="-mtriple=$triple" "${probes[@]}" tests/fixtures/stackmap/walk.ll "$SHARED/toy/programs/lib.ll"
done
wait "$tests"
