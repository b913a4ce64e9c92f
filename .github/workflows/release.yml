name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-26, macos-15-intel, windows-2025]
        include:
          # A Linux program runs only where the C library is at least as new as its builder's.
          - system: ubuntu-24.04
            container: ubuntu:22.04
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - if: matrix.container
        run: |
          apt-get update && apt-get install -y --no-install-recommends build-essential ca-certificates curl git
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - run: make dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist

  # The release stays a draft until someone has tried its archives.
  draft:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes 'CHANGELOG.md lists what is new.'
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
