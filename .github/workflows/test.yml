name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - run: make lint test

  browser:
    runs-on: ubuntu-24.04
    # The tests use Debian's browsers, which Ubuntu has only as snaps.
    container: rust:1.95-trixie
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update && apt-get install -y --no-install-recommends chromium firefox-esr fonts-dejavu-core nodejs npm
      # Firefox refuses a home folder that belongs to another user.
      - run: HOME=/root make test-browser
