name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  every-check:
    runs-on: ubuntu-latest
    # The scripts install Debian's Chromium and PostgreSQL.
    container: rust:1.95-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: ~/.cache/dizhu
          key: checks-${{ hashFiles('**/Cargo.lock', '.ci/*') }}
          restore-keys: checks-
      - run: apt-get update && apt-get install -y python3-venv
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, windows-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace --locked
