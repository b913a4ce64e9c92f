#!/usr/bin/env bash
# Computes the screen: a search of all 921,600 pairs at 20k nodes, of which only the values are kept.
# It works through White's back ranks in blocks, and skips each block that is already in the folder of
# blocks, so it can be stopped and resumed.
set -euo pipefail

if (($# < 3)); then
    echo "usage: $0 MBI_ASYM FOLDER_OF_BLOCKS WORK_FOLDER [FLAGS FOR THE SEARCH, SUCH AS --engine PATH]" >&2
    exit 2
fi
program=$1
blocks=$2
work=$3
shift 3
back_ranks_per_block=8
stockfish_17_1_fingerprint=c314ab1366d810ee

if ! "$program" engine --json "$@" | grep -q "$stockfish_17_1_fingerprint"; then
    echo "The screen needs Stockfish 17.1. Name it with --engine." >&2
    exit 2
fi

mkdir -p "$blocks" "$work"
for ((first = 0; first < 960; first += back_ranks_per_block)); do
    last=$((first + back_ranks_per_block - 1))
    name=$(printf '%03d-%03d' "$first" "$last")
    if [[ -e $blocks/$name.csv.gz ]]; then
        continue
    fi

    "$program" run --stages 20k:0 --doublings 0 --hash 4 --white "$first-$last" \
        --dir "$work/$name" --quiet "$@" >/dev/null

    # A block has a line for each of White's back ranks: its number, and then its 960 values.
    # The export is in order of White's number and then Black's, and its eighth column is the value.
    "$program" export --dir "$work/$name" | awk -F, -v expected=$((back_ranks_per_block * 960)) '
        NR > 1 { printf "%s,%s%s", ($2 == 0 ? $1 : ""), $8, ($2 == 959 ? "\n" : "") }
        END { exit NR - 1 != expected }
    ' | gzip -9n >"$work/$name.csv.gz"
    mv "$work/$name.csv.gz" "$blocks/"
    rm -r "${work:?}/$name"
    echo "White's back ranks $first to $last are done."
done
