#!/bin/sh
# Checks that no library has broken its API since the releases whose sources are in the given folders.
set -eu

work=${CARGO_TARGET_DIR:-$PWD/target}/semver

# cargo-semver-checks would compile polars twice for each crate, so it is handed the descriptions.
describe() (
    cd "$1"
    # Cargo takes both releases' crates for the same, and would mix them.
    cargo clean --quiet --workspace --target-dir "$work"
    RUSTC_BOOTSTRAP=1 \
        RUSTDOCFLAGS='-Zunstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow' \
        cargo doc --quiet --locked --workspace --lib --no-deps --all-features --target-dir "$work"
    rm -rf "${work:?}/$2"
    mv "$work/doc" "$work/$2"
)

describe . current
for released in "$@"; do
    # The tool follows no re-export of another crate, so it would take the module of 1.0.0 that is now
    # mbi-import for removed. crates/chess960-balance/tests/api.rs guards that and every re-export.
    moved=$released/crates/mbi-dataset/src/lib.rs
    sed 's/^pub mod import;/#[doc(hidden)] &/' "$moved" >"$moved.new"
    mv "$moved.new" "$moved"

    describe "$released" released
    for library in "$work"/released/*.json; do
        name=$(basename "$library")
        [ "$name" = mbi_cli.json ] ||
            cargo semver-checks --release-type minor \
                --baseline-rustdoc "$library" --current-rustdoc "$work/current/$name"
    done
done
