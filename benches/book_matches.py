"""Measures how well each opening book tells a stronger engine from a weaker one.

Usage: book_matches.py FASTCHESS ENGINE, from the root of the repository.

One engine plays itself, and one side gets twice the nodes of the other. In each round, the two
sides play one opening from each book with both colours. Those two games are a *game pair*.
"""

import math
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, pstdev

import chess.pgn
from scipy.stats import binomtest

ROUNDS = 250
BOOKS = {
    "classical start": None,
    "fair_FRC": Path("data/books/fair_FRC.epd"),
    "even_DFRC": Path("data/books/even_DFRC.epd"),
    "unbalanced_DFRC": Path("data/books/unbalanced_DFRC.epd"),
}
WHITE_SCORE = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
ELO_PER_STANDARD_DEVIATION = 800 / math.log(10)
Z_95 = 1.96


def play_pair(fastchess: Path, engine: Path, book: Path | None, round_number: int) -> list[float]:
    """Plays one game pair, and returns the stronger side's score in each game."""
    # A fixed budget would repeat the classical start's games, so each round has its own.
    nodes = 4000 + 8 * round_number
    command = [
        str(fastchess),
        *("-engine", f"cmd={engine}", "name=strong", f"nodes={2 * nodes}"),
        *("-engine", f"cmd={engine}", "name=weak", f"nodes={nodes}"),
        *("-resign", "movecount=3", "score=600"),
        *("-draw", "movenumber=34", "movecount=8", "score=20"),
        *("-rounds", "1", "-repeat", "-srand", str(round_number)),
        *("-pgnout", "file=pair.pgn"),
    ]
    if book:
        command += ["-variant", "fischerandom"]
        command += ["-openings", f"file={book.resolve()}", "format=epd", "order=random"]

    scores = []
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        with Path(folder, "pair.pgn").open() as pgn:
            while tags := chess.pgn.read_headers(pgn):
                if tags["Termination"] not in ("normal", "adjudication"):
                    sys.exit(f"a game of round {round_number} ended by {tags['Termination']}")
                score = WHITE_SCORE[tags["Result"]]
                scores.append(score if tags["White"] == "strong" else 1 - score)
    return scores


def share(flags: list[bool]) -> str:
    """Formats the share of the flags that are set, with its 95% Wilson interval."""
    low, high = binomtest(sum(flags), len(flags)).proportion_ci(method="wilson")
    return f"{fmean(flags):.0%} ({100 * low:.0f} to {100 * high:.0f})"


def normalised_elo(pairs: list[list[float]]) -> str:
    """Formats the normalised Elo of game pairs with its 95% interval, as fastchess defines them."""
    scores = [fmean(pair) for pair in pairs]
    deviation_per_game = pstdev(scores) * math.sqrt(2)
    elo = ELO_PER_STANDARD_DEVIATION * (fmean(scores) - 0.5) / deviation_per_game
    margin = ELO_PER_STANDARD_DEVIATION * Z_95 / math.sqrt(2 * len(pairs))
    return f"{elo:.0f} ({elo - margin:.0f} to {elo + margin:.0f})"


def main() -> None:
    fastchess, engine = (Path(argument).resolve() for argument in sys.argv[1:])
    for name, book in BOOKS.items():
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            play = partial(play_pair, fastchess, engine, book)
            pairs = list(pool.map(play, range(1, ROUNDS + 1)))

        draws = share([score == 0.5 for pair in pairs for score in pair])
        decisive = share([sum(pair) != 1 for pair in pairs])
        print(
            f"{name}: draws {draws}, decisive pairs {decisive}, nElo {normalised_elo(pairs)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
