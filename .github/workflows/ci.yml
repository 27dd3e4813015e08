name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: "0"

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # The runner has Chrome, Firefox and geckodriver.
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq webkit2gtk-driver xvfb
      - run: make lint test test-other-browsers
      - run: node --test tests/packages/*.test.js
        env:
          STATEPOINT: ${{ github.workspace }}/target/debug/statepoint
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
      - if: github.ref_type == 'tag'
        run: scripts/release web "$GITHUB_REF_NAME"
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: release-web
          path: target/release-files

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  command:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        # The older Ubuntu, so that the command asks for no newer C library than it must.
        system: [ubuntu-22.04, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/release command "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.system }}
          path: target/release-files

  release:
    needs: [test, command]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
          path: files
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes files/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
