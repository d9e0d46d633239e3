# The README's two commands, on each system and on the oldest Rust that it claims.
name: systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    name: ${{ matrix.system }}, Rust ${{ matrix.rust }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        rust: [stable, "1.89"]
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
      # As on a user's machine, a test that lacks a program is skipped and named.
      CI: ""
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal --component clippy
      - run: cargo xtask test
      - run: cargo test --workspace --no-fail-fast
      - name: The test that overwrites the clipboard
        if: runner.os == 'Windows'
        run: cargo test --workspace --test e2e -- --ignored the_clipboard_of_windows
