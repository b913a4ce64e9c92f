#!/usr/bin/env bash
# Searches all 921,600 pairs at 20k nodes, a block of White's ranks at a time, and keeps only the
# values. A block that is already in the folder of blocks is skipped, so the script resumes anywhere.
set -euo pipefail

if (($# < 3)); then
    echo "usage: $0 MBI_ASYM FOLDER_OF_BLOCKS WORK_FOLDER [FLAGS FOR THE SEARCH, SUCH AS --engine PATH]" >&2
    exit 2
fi
program=$1 blocks=$2 work=$3
shift 3
ranks_in_a_block=8
stockfish_17_1=c314ab1366d810ee

if ! "$program" engine --json "$@" | grep -q "$stockfish_17_1"; then
    echo "The screen needs Stockfish 17.1. Name it with --engine." >&2
    exit 2
fi

mkdir -p "$blocks" "$work"
for ((first = 0; first < 960; first += ranks_in_a_block)); do
    last=$((first + ranks_in_a_block - 1))
    name=$(printf '%03d-%03d' "$first" "$last")
    [[ -e $blocks/$name.csv.gz ]] && continue

    "$program" run --stages 20k:0 --doublings 0 --hash 4 --white "$first-$last" \
        --dir "$work/$name" --quiet "$@" >/dev/null
    # The export is in order of White's number and then Black's, and its eighth column is the value.
    "$program" export --dir "$work/$name" | awk -F, -v expected=$((ranks_in_a_block * 960)) '
        NR > 1 { printf "%s,%s%s", ($2 == 0 ? $1 : ""), $8, ($2 == 959 ? "\n" : "") }
        END { exit NR - 1 != expected }
    ' | gzip -9n >"$work/$name.csv.gz"
    mv "$work/$name.csv.gz" "$blocks/"
    rm -r "${work:?}/$name"
    echo "White's ranks $first to $last are done."
done
