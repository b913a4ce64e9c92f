#!/usr/bin/env bash
# Builds both programs for this system with the profile for shipping, and writes their archive and
# its checksum into a folder. On Windows it needs Git's bash and 7-Zip.
set -euo pipefail

if (($# != 1)); then
    echo "usage: $0 FOLDER" >&2
    exit 2
fi
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

programs=(mbi-eval mbi-asym)
packages=("${programs[@]/#/--package=}")
system=$(rustc --print host-tuple)
[[ $system == *windows* ]] && exe=.exe || exe=
built=${CARGO_TARGET_DIR:-target}/dist
cargo build --locked --profile dist "${packages[@]}"

name=chess960-balance-$("$built/mbi-eval$exe" --version | cut -d' ' -f2)-$system
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
contents=$work/$name
mkdir -p "$contents/completions"
cp -R LICENSE README.md CHANGELOG.md CONTRIBUTING.md CITATION.cff data docs "$contents"
cargo tree --locked "${packages[@]}" --edges normal,no-proc-macro --prefix none --format '{p}: {l}' |
    sed 's/ ([^)]*):/:/; s/ (\*)$//; /^$/d' | sort -u >"$contents/CRATES.txt"
for program in "${programs[@]}"; do
    cp "$built/$program$exe" "$contents"
    run=$contents/$program$exe
    "$run" man --quiet -o "$contents/man/man1"
    "$run" completions bash >"$contents/completions/$program.bash"
    "$run" completions fish >"$contents/completions/$program.fish"
    "$run" completions zsh >"$contents/completions/_$program"
    "$run" completions powershell >"$contents/completions/$program.ps1"
done

cd "$work"
case $system in
*windows*) archive=$name.zip && 7z a -bso0 "$archive" "$name" ;;
*) archive=$name.tar.gz && tar -czf "$archive" "$name" ;;
esac
case $system in
*darwin*) shasum -a 256 "$archive" ;;
*) sha256sum "$archive" ;;
esac >"$archive.sha256"
mv "$archive" "$archive.sha256" "$out"
echo "Wrote $out/$archive and its checksum."
