# Where opt's own rewrite fails, ours passes both of its verifiers.
verify='function(verify<safepoint-ir>)'
for file in tests/files/opt-fails/*.ll; do
  if (opt-22 -disable-output -passes="rewrite-statepoints-for-gc,$verify" "$file" || exit 1) 2>/dev/null; then
    echo "$file: opt-22 has no trouble with it" >&2
    exit 1
  fi
  module=$("$STATEPOINT" rewrite "$file" 2>/dev/null || true)
  grep -q '^define' <<<"$module"
  opt-22 -disable-output -passes="$verify" <<<"$module"
done
echo "opt-fails: each rewrite verifies"
