# Everything that builds wasm or runs an npm tool goes through scripts/tools.
TOOLS := scripts/tools
WASM := --target wasm32-unknown-unknown --no-default-features

.PHONY: setup serve dist debug npm test test-rust test-browser lint format bench

setup:
	@scripts/setup

serve: setup
	$(TOOLS) trunk serve --release --open

dist: setup
	$(TOOLS) trunk build --release

# An unoptimised site in target/site, which rebuilds in seconds.
debug: setup
	$(TOOLS) trunk build --dist target/site

npm: setup
	$(TOOLS) node scripts/pack.js

test: test-rust test-browser

test-rust:
	cargo test --locked --features worker

test-browser: dist
	scripts/setup --browser
	node --test --test-concurrency=2 --test-reporter=spec tests/browser/*.test.js

lint: setup
	cargo fmt --check
	cargo clippy --locked -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings
	cargo clippy --locked --no-default-features --features engine -- -D warnings
	cargo clippy --locked --all-targets --features worker -- -D warnings
	$(TOOLS) cargo clippy --locked $(WASM) --features app,worker -- -D warnings
	$(TOOLS) biome ci --colors=off --error-on-warnings
	$(TOOLS) tsc
	$(TOOLS) tsc --project npm --noEmit

# Needs opt-22, Python 3 and GNU time.
bench: dist
	scripts/setup --browser
	cargo build --locked --release
	cargo build --locked --example generate
	scripts/bench

format: setup
	cargo fmt
	$(TOOLS) biome check --write
