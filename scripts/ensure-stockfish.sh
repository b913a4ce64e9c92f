#!/bin/sh
# Installs Stockfish from the system's package manager, unless the programs would find an engine.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

if [ -n "${MBI_ENGINE:-}" ] || has stockfish || [ -x /usr/games/stockfish ]; then
    exit 0
fi

advise() {
    echo "Found no Stockfish, and $1. Download it from stockfishchess.org, which needs no root," >&2
    echo "and put it on PATH as stockfish or name it in MBI_ENGINE." >&2
    exit 2
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        advise "no sudo to install it with"
    fi || advise "could not install it"
}

announce() { echo "Found no Stockfish, so installing it with $1." >&2; }

if has apt-get; then
    announce apt-get
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends stockfish
elif has brew; then
    announce Homebrew
    brew install stockfish || advise "could not install it"
elif has dnf; then
    announce dnf
    as_root dnf install -y stockfish
elif has zypper; then
    announce zypper
    as_root zypper --non-interactive install stockfish
elif has pacman; then
    advise "on Arch Linux it is in the AUR, which pacman does not install from"
else
    advise "no known package manager"
fi
