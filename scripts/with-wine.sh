#!/bin/sh
# Starts a private Wine server, runs a command, and stops the server again.
set -eu

if ! command -v wine >/dev/null; then
    echo "Install Wine: apt-get install wine wine64" >&2
    exit 2
fi

# The overrides turn off Mono and Gecko, which Wine would otherwise offer to download.
export WINEPREFIX="$PWD/target/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot >/dev/null 2>&1

# Rust takes its random numbers from a library that Wine 8 lacks, so build a stand-in that
# forwards the call to an older function.
system=$WINEPREFIX/drive_c/windows/system32
if [ ! -f "$system/bcryptprimitives.dll" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$system/random.def"
    x86_64-w64-mingw32-gcc -shared -o "$system/bcryptprimitives.dll" "$system/random.def"
fi
"$@"
