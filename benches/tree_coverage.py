"""Measures how long games stay inside an opening tree, and inside five lines of the same cost.

Usage: tree_coverage.py MBI_EVAL FOLDER, where FOLDER is `BoardAnalysis` of stumpc5/chess960. That
folder has a Markdown file for each start, which lists the common openings of 20,000 engine games.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from typing import Any

import chess
from scipy.stats import bootstrap

SEED = 20270102
STARTS = 20
SEARCHES = 60
NODES = 300_000
PLIES = (2, 4, 6)


def moves_json(program: str, start: int, flags: str) -> Any:
    """Runs `moves` on a start, and returns its answer."""
    command = [program, "moves", str(start), *flags.split(), "--hash", "16", "--json", "--quiet"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def positions_along(start: int, lines: list[str]) -> set[str]:
    """Returns every position on the lines, which are moves in UCI notation from the start."""
    positions = set()
    for line in lines:
        board = chess.Board.from_chess960_pos(start)
        for move in line.split():
            board.push_uci(move)
            positions.add(board.epd())
    return positions


def tree_positions(program: str, start: int) -> set[str]:
    tree = moves_json(program, start, f"--tree {SEARCHES} --nodes {NODES}")["tree"]
    lines = [f"{node['after']} {move['uci']}" for node in tree for move in node["moves"]]
    return positions_along(start, lines)


def five_line_positions(program: str, start: int) -> set[str]:
    moves = moves_json(program, start, f"--lines 5 --nodes {SEARCHES * NODES}")["moves"]
    return positions_along(start, [move["pv"] for move in moves])


def common_openings(folder: Path, start: int) -> list[tuple[list[str], float]]:
    """Returns each opening that at least 1% of the games had: its positions, and its percentage."""
    back_rank = chess.Board.from_chess960_pos(start).board_fen()[:8]
    page = (folder / f"{back_rank}.md").read_text()
    table = page.partition("threshold = 1.0%")[2].partition("##")[0]

    openings = []
    for moves, percentage in re.findall(r"^\| +(1\.[^|]+)\| ([\d.]+)% ", table, re.MULTILINE):
        board = chess.Board.from_chess960_pos(start)
        positions = []
        for move in re.sub(r"\d+\.", "", moves).split():
            board.push_san(move)
            positions.append(board.epd())
        openings.append((positions, float(percentage)))
    return openings


def coverage(prepared: set[str], openings: list[tuple[list[str], float]], plies: int) -> float:
    """Returns the share of the openings of `plies` or more that are then in a prepared position."""
    reached = [(line[plies - 1], weight) for line, weight in openings if len(line) >= plies]
    held = sum(weight for position, weight in reached if position in prepared)
    return held / sum(weight for _, weight in reached)


def ratio_of_means(first: Any, second: Any) -> float:
    return fmean(first) / fmean(second)


def main() -> None:
    program, folder = sys.argv[1], Path(sys.argv[2])
    starts = random.Random(SEED).sample(range(960), STARTS)
    openings = {start: common_openings(folder, start) for start in starts}
    trees = {start: tree_positions(program, start) for start in starts}
    five_lines = {start: five_line_positions(program, start) for start in starts}

    for plies in PLIES:
        by_tree = [coverage(trees[start], openings[start], plies) for start in starts]
        by_lines = [coverage(five_lines[start], openings[start], plies) for start in starts]
        low, high = bootstrap(
            (by_tree, by_lines), ratio_of_means, paired=True, method="percentile", rng=SEED
        ).confidence_interval
        print(
            f"{plies} plies: tree {fmean(by_tree):.0%}, five lines {fmean(by_lines):.0%}, "
            f"ratio {ratio_of_means(by_tree, by_lines):.2f} ({low:.2f} to {high:.2f})"
        )


if __name__ == "__main__":
    main()
