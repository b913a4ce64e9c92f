"""Times `mbi-eval games` on large PGN files, against python-chess reading the same headers."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

from measure import Cost, check_equal, fastest, measure, show

SIZES = [50_000, 500_000]
TRIES = 3
# python-chess runs in a process of its own, because a child's peak memory starts from ours.
PYTHON_CHESS_SCRIPT = """
import sys, chess.pgn
with open(sys.argv[1]) as file:
    print(sum(game["Result"] == "1-0" for game in iter(lambda: chess.pgn.read_headers(file), None)))
"""
CLOCK = "{ [%clk 0:02:51] }"


def write_games(path: Path, fens: list[str], count: int) -> None:
    """Writes random games with the tags and clock comments of Lichess.

    The moves need not be legal, because neither reader plays them.
    """
    rng = random.Random(1)
    with path.open("w") as file:
        for number in range(count):
            result = rng.choice(["1-0", "0-1", "1/2-1/2"])
            tags = {
                "Event": "Rated Chess960 game",
                "Site": f"https://example.org/{number:08}",
                "Date": "2026.11.01",
                "Round": "-",
                "White": f"white{number}",
                "Black": f"black{number}",
                "Result": result,
                "UTCDate": "2026.11.01",
                "UTCTime": "00:00:00",
                "WhiteElo": rng.randint(1200, 2400),
                "BlackElo": rng.randint(1200, 2400),
                "WhiteRatingDiff": "+5",
                "BlackRatingDiff": "-5",
                "TimeControl": "180+2",
                "Termination": "Normal",
                "FEN": rng.choice(fens),
                "SetUp": "1",
                "Variant": "Chess960",
            }
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            moves = (f"{n}. Nf3 {CLOCK} {n}... Nf6 {CLOCK}" for n in range(1, rng.randint(10, 55)))
            file.write(f"\n{' '.join(moves)} {result}\n\n")


def start_fens(bin_dir: Path) -> list[str]:
    """Returns the FENs of the 960 starts."""
    starts = json.loads(subprocess.check_output([bin_dir / "mbi-eval", "positions", "--json"]))
    return [start["fen"] for start in starts]


def games(bin_dir: Path) -> None:
    """Times the reading of games at two sizes, and of two files that repeat each other."""
    our_output = Path("ours.json")
    rival_output = Path("python-chess.txt")

    def read_games(*files: str) -> Cost:
        program = bin_dir / "mbi-eval"
        return measure(program, "games", *files, "--json", "--quiet", output=our_output)

    fens = start_fens(bin_dir)
    costs = []
    for size in SIZES:
        write_games(Path("games.pgn"), fens, size)
        costs.append(fastest(read_games("games.pgn") for _ in range(TRIES)))
    tenth, whole = costs

    rival = measure(sys.executable, "-c", PYTHON_CHESS_SCRIPT, "games.pgn", output=rival_output)
    wins = sum(start["wins"] for start in json.loads(our_output.read_text())["positions"])
    check_equal("White's wins", wins, int(rival_output.read_text()))

    shutil.copy("games.pgn", "again.pgn")
    twice = read_games("games.pgn", "again.pgn")
    skipped = json.loads(our_output.read_text())["skipped_by_cause"]
    check_equal("repeats", skipped, {"repeated": SIZES[-1]})

    megabytes = Path("games.pgn").stat().st_size / 1e6
    show(
        f"{SIZES[-1]:,} games, {megabytes:.0f} MB",
        f"{whole.wall:.2f} s, {whole.peak_mb:.0f} MB; python-chess {rival.wall:.1f} s "
        f"({rival.wall / whole.wall:.1f}x); ten times the games take {whole.wall / tenth.wall:.1f}x",
    )
    show("  twice, looking for repeats", f"{twice.wall:.2f} s, {twice.peak_mb:.0f} MB")
