#!/bin/sh
# Fuzzes each parser that the arguments name, for FUZZ_SECONDS each (600 by default).
# Inputs that fail are saved in target/fuzz.
set -eu
cd "$(dirname "$0")/.."

work=$PWD/target/fuzz
host=$(rustc -vV | sed -n 's/^host: //p')
coverage='-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4'
counters='-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table'
# Giving --target keeps these flags away from build scripts, which cannot link with them.
RUSTFLAGS="$coverage $counters -Cllvm-args=-sanitizer-coverage-trace-compares" \
    cargo build --locked --release --manifest-path fuzz/Cargo.toml --target "$host" --target-dir "$work"

for target; do
    corpus=$work/$target
    mkdir -p "$corpus"

    # Seed the corpus. A journal or a manifest begins with a byte that picks its fixture.
    fixture_byte=0
    for kind in index pairs hunt; do
        run=fixtures/format-2/$kind
        case $target in
        engine-lines) cp crates/mbi-uci/tests/transcripts/sp80-1M.txt "$corpus" ;;
        positions) sed -n 's/^  "\(.*\)": .*/\1/p' crates/mbi-positions/tests/typed.json | split -l 1 - "$corpus/typed" ;;
        tables) cp "$run.csv" fuzz/tables/* fixtures/games.pgn "$corpus" ;;
        journal) { printf %s $fixture_byte && sed 's/^.*"record"://; s/,"raw":.*\]//; s/}$//' "$run"/journal/*; } >"$corpus/$kind" ;;
        manifest) { printf %s $fixture_byte && cat "$run/manifest.json"; } >"$corpus/$kind" ;;
        esac
        fixture_byte=$((fixture_byte + 1))
    done

    FUZZ_TARGET=$target RAYON_NUM_THREADS=1 "$work/$host/release/mbi-fuzz" "$corpus" -timeout=20 \
        -max_total_time="${FUZZ_SECONDS:-600}" -artifact_prefix="$work/$target-" -print_final_stats=1 -verbosity=0
done
