# Real lit, opt and FileCheck pass the regression tests that we write, and a report's commands do what it says.
PROGRAMS=$(mktemp -d)
export PROGRAMS
trap 'rm -rf "$PROGRAMS"' EXIT
cargo run --locked --quiet --features worker --example generate -- mixed --into "$PROGRAMS" --count 40
PATH=$(dirname "$(readlink -f "$(command -v opt-22)")"):$PATH node --test --test-reporter=spec .ci/checks/exports.test.js
