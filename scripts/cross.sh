#!/bin/sh
# Runs a cargo command for another system: `scripts/cross.sh TARGET build -p mbi-eval`.
# Where rustup lacks the target, its standard library is compiled from conda-forge's Rust and rust-src.
set -eu

target=$1
shift
if [ -d "$(rustc --print target-libdir --target "$target")" ]; then
    exec cargo "$@" --locked --target "$target" --target-dir target/cross
fi

rust=$PWD/target/conda-rust
if [ ! -d "$rust" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "Rust lacks this target. Run \`rustup target add $target\`, or install micromamba." >&2
        exit 2
    fi
    micromamba create -q -y -p "$rust" -c conda-forge rust=1.95 rust-src=1.95
fi
export PATH="$rust/bin:$PATH" RUSTC_BOOTSTRAP=1

# The linker wants two start-up objects that -Zbuild-std does not make.
libraries=$rust/lib/rustlib/$target/lib
if [ "$target" = x86_64-pc-windows-gnu ] && [ ! -f "$libraries/rsend.o" ]; then
    mkdir -p "$libraries"
    for object in rsbegin rsend; do
        rustc --target "$target" --emit obj -o "$libraries/$object.o" \
            "$rust/lib/rustlib/src/rust/library/rtstartup/$object.rs"
    done
fi
exec cargo "$@" -Zbuild-std --locked --target "$target" --target-dir target/cross
