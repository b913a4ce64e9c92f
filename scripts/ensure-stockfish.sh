#!/bin/sh
# Installs Stockfish from the system's package manager, unless the programs would find an engine.
set -eu

has_command() { command -v "$1" >/dev/null 2>&1; }

if [ -n "${MBI_ENGINE:-}" ] || has_command stockfish || [ -x /usr/games/stockfish ]; then
    exit 0
fi

# Says why Stockfish was not installed and how to get it by hand, and exits.
give_up() {
    echo "Found no Stockfish, and $1. Download it from stockfishchess.org, which needs no root," >&2
    echo "and put it on PATH as stockfish or name it in MBI_ENGINE." >&2
    exit 2
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif has_command sudo; then
        sudo "$@"
    else
        give_up "there is no sudo to install it with"
    fi || give_up "could not install it"
}

announce() { echo "Found no Stockfish, so installing it with $1." >&2; }

if has_command apt-get; then
    announce apt-get
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends stockfish
elif has_command brew; then
    announce Homebrew
    brew install stockfish || give_up "could not install it"
elif has_command dnf; then
    announce dnf
    as_root dnf install -y stockfish
elif has_command zypper; then
    announce zypper
    as_root zypper --non-interactive install stockfish
elif has_command pacman; then
    give_up "on Arch Linux it is in the AUR, which pacman does not install from"
else
    give_up "this system has no known package manager"
fi
