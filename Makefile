# Everything that builds wasm or runs an npm tool goes through scripts/tools.
TOOLS := scripts/tools
WASM := --target wasm32-unknown-unknown --no-default-features
BROWSER_TESTS := node --test --test-concurrency=2 --test-reporter=spec

.PHONY: setup serve dist debug npm test test-rust test-browser test-other-browsers command lint format bench

setup:
	@scripts/setup

serve: setup
	$(TOOLS) node scripts/serve.js

dist:
	@scripts/setup dist
	$(TOOLS) node scripts/build.js dist

# An unoptimised site in target/site, which rebuilds in seconds.
debug: setup
	$(TOOLS) node scripts/build.js debug

npm: setup
	$(TOOLS) node scripts/pack.js

test: test-rust test-browser

test-rust:
	cargo test --locked --features worker

# The debug command that is built with the Rust tests. `cargo build` would compile all of it again.
command:
	cargo test --locked --features worker --no-run

test-browser: dist command
	@scripts/setup chromium
	$(BROWSER_TESTS) tests/browser/*.test.js

test-other-browsers: dist
	@scripts/setup other-browsers
	$(TOOLS) xvfb-run --auto-servernum $(BROWSER_TESTS) tests/other-browsers/*.test.js

# With the site's profile, clippy finds the macros of the wasm build compiled.
lint: setup
	cargo fmt --check
	rustfmt --check --edition 2024 scripts/bindgen.rs
	cargo clippy --locked -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings
	cargo clippy --locked --no-default-features --features engine -- -D warnings
	cargo clippy --locked --all-targets --features worker -- -D warnings
	$(TOOLS) cargo clippy --locked $(WASM) --profile app --features app,worker -- -D warnings
	$(TOOLS) biome ci --colors=off --error-on-warnings
	$(TOOLS) tsc
	$(TOOLS) tsc --project npm --noEmit

# Needs opt-22, Python 3 and GNU time.
bench: dist
	@scripts/setup chromium
	cargo build --locked --release
	cargo build --locked --example generate
	scripts/bench

format: setup
	cargo fmt
	$(TOOLS) biome check --write
