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

# Rust takes its random numbers from a library that Wine 8 lacks, so this one passes the call on.
system=$WINEPREFIX/drive_c/windows/system32
if [ ! -f "$system/bcryptprimitives.dll" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$system/random.def"
    x86_64-w64-mingw32-gcc -shared -o "$system/bcryptprimitives.dll" "$system/random.def"
fi
"$@"
