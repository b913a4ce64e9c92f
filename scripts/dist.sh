#!/usr/bin/env bash
# Builds both programs for this system with the profile for shipping, and writes their archive and
# its checksum into a folder. It needs cargo-about, and on Windows Git's bash and 7-Zip.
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
# Windows does not come with VCRUNTIME140.dll.
[[ $system == *windows-msvc ]] && export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static"
cargo build --locked --profile dist "${packages[@]}"

name=chess960-balance-$("$built/mbi-eval$exe" --version | cut -d' ' -f2)-$system
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
contents=$work/$name
mkdir -p "$contents/completions"
cp -R LICENSE README.md CHANGELOG.md CONTRIBUTING.md CITATION.cff data docs "$contents"
# Both programs have the same dependencies.
cargo about generate --locked --fail --target "$system" --manifest-path bins/mbi-eval/Cargo.toml \
    --config scripts/notices/about.toml --output-file "$contents/NOTICES.txt" scripts/notices/notices.hbs
for program in "${programs[@]}"; do
    cp "$built/$program$exe" "$contents"
    run=$contents/$program$exe
    if grep -qi 'vcruntime140\.dll' "$run"; then
        echo "$program would not start on a Windows without Visual C++'s libraries." >&2
        exit 1
    fi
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
