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
exe_suffix=
if [[ $system == *windows* ]]; then
    exe_suffix=.exe
fi
build_dir=${CARGO_TARGET_DIR:-target}/dist

# Windows does not come with VCRUNTIME140.dll, so the C runtime is linked in.
if [[ $system == *windows-msvc ]]; then
    export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static"
fi
cargo build --locked --profile dist "${packages[@]}"

name=chess960-balance-$("$build_dir/mbi-eval$exe_suffix" --version | cut -d' ' -f2)-$system
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
contents=$work/$name
mkdir -p "$contents/completions"
cp -R LICENSE README.md CHANGELOG.md CONTRIBUTING.md CITATION.cff data docs "$contents"

# Both programs have the same dependencies, so one file of licence notices covers both.
cargo about generate --locked --fail --target "$system" --manifest-path bins/mbi-eval/Cargo.toml \
    --config scripts/notices/about.toml --output-file "$contents/NOTICES.txt" scripts/notices/notices.hbs

for program in "${programs[@]}"; do
    cp "$build_dir/$program$exe_suffix" "$contents"
    executable=$contents/$program$exe_suffix
    if grep -qi 'vcruntime140\.dll' "$executable"; then
        echo "$program would not start on a Windows without Visual C++'s libraries." >&2
        exit 1
    fi
    "$executable" man --quiet -o "$contents/man/man1"
    "$executable" completions bash >"$contents/completions/$program.bash"
    "$executable" completions fish >"$contents/completions/$program.fish"
    "$executable" completions zsh >"$contents/completions/_$program"
    "$executable" completions powershell >"$contents/completions/$program.ps1"
done

cd "$work"
case $system in
*windows*)
    archive=$name.zip
    7z a -bso0 "$archive" "$name"
    ;;
*)
    archive=$name.tar.gz
    tar -czf "$archive" "$name"
    ;;
esac
case $system in
*darwin*) shasum -a 256 "$archive" ;;
*) sha256sum "$archive" ;;
esac >"$archive.sha256"
mv "$archive" "$archive.sha256" "$out"
echo "Wrote $out/$archive and its checksum."
