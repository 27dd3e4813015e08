# Both packages install outside the checkout, and work there.
node --test --test-reporter=spec tests/packages/*.test.js
