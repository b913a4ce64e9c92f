#!/bin/sh
# Makes a report of each kind with the programs in the given folder, and runs the browser tests on them.
set -eu

bin=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The fake engine, because it fills a report at once and can take a hostile name.
in_folder() {
    folder=$1 program=$2
    shift 2
    case $1 in
        export | report) ;;
        *) set -- "$@" --engine "$bin/fake-engine" --engine-arg 'name=<script>alert(1)</script>' ;;
    esac
    "$bin/$program" "$@" --dir "$scratch/$folder" --quiet >/dev/null 2>"$scratch/log" ||
        { cat "$scratch/log" >&2 && exit 1; }
}

games='--games 2 --move-nodes 1k'
# shellcheck disable=SC2086 # $games is several words.
{
    in_folder index mbi-eval run --nodes 100k
    in_folder index mbi-eval validate --sample 12 $games
    in_folder index mbi-eval playout 518
    in_folder index mbi-eval moves --nodes 5k
    in_folder index mbi-eval export -o "$scratch/games.pgn"
    "$bin/mbi-eval" combine builtin -o "$scratch/index/consensus.csv" --quiet >/dev/null
    in_folder index mbi-eval report --games "$scratch/games.pgn" --consensus "$scratch/index/consensus.csv"
    in_folder interrupted mbi-eval run --nodes 10k --sp 0-29
    in_folder interrupted mbi-eval validate --sample 6 $games --shard 1/3
    in_folder interrupted mbi-eval deepen --nodes 20k
    in_folder interrupted mbi-eval report --reading completed
    in_folder pairs mbi-asym run --sample 2000 --stages 1k:50,4k:40,16k:35 --doublings 1
    in_folder pairs mbi-asym validate --sample 10 $games
    in_folder pairs mbi-asym report
    in_folder stopped mbi-asym run --sample 20000 --stages 1k:3,2k:3 --max-nodes 16M
    in_folder stopped mbi-asym report
    in_folder hunt mbi-asym hunt --want 12 --nodes 20k
    in_folder hunt mbi-asym report
    in_folder book mbi-asym hunt --want 6 --nodes 20k --draw-rate 45-55 --white 518
    in_folder book mbi-asym report
}

"$bin/mbi-eval" report --table "$(dirname "$0")/../../fixtures/inputs/quick-24k.csv" --credit '<b>A. Author' \
    -o "$scratch/table/report" >/dev/null
"$bin/mbi-asym" report --builtin -o "$scratch/site/report/pairs" --link .. >/dev/null
"$bin/mbi-eval" report --builtin -o "$scratch/site/report" --link pairs >/dev/null

cd "$(dirname "$0")"
BIN=$bin RUNS=$scratch npm test
