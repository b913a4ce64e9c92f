#!/bin/sh
# Runs a command beside a Wine of its own, which ends with it.
set -eu

command -v wine >/dev/null || { echo "Install Wine: apt-get install wine wine64" >&2 && exit 2; }
# Without Mono and Gecko, which Wine would otherwise offer to download.
export WINEPREFIX="$PWD/target/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot >/dev/null 2>&1
"$@"
