# `blame` on logs that opt and llc write, and `llvm-error` on what they print when they fail.
node --test --test-reporter=spec .ci/checks/logs.test.js
