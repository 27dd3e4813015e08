# Everything that builds wasm or runs an npm tool goes through scripts/tools.
TOOLS := scripts/tools
WASM := --target wasm32-unknown-unknown --no-default-features

.PHONY: setup serve dist debug test test-rust test-browser lint format

setup:
	@scripts/setup

serve: setup
	$(TOOLS) trunk serve --release --open

dist: setup
	$(TOOLS) trunk build --release

# An unoptimised site in target/site, which rebuilds in seconds.
debug: setup
	$(TOOLS) trunk build --dist target/site

test: test-rust test-browser

test-rust:
	cargo test --locked --features worker

test-browser: dist
	scripts/setup --browser
	node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.js

lint: setup
	cargo fmt --check
	cargo clippy --locked --all-targets --features worker -- -D warnings
	$(TOOLS) cargo clippy --locked $(WASM) --features app,worker -- -D warnings
	$(TOOLS) biome ci --error-on-warnings
	$(TOOLS) tsc

format: setup
	cargo fmt
	$(TOOLS) biome check --write
