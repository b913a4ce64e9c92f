"""Reading real games, against python-chess."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

from measure import check_equal, measure, show

SIZES = [50_000, 500_000]
# Each is a process of its own, because a child's peak memory starts from ours.
THEIRS = """
import sys, chess.pgn
with open(sys.argv[1]) as file:
    print(sum(game["Result"] == "1-0" for game in iter(lambda: chess.pgn.read_headers(file), None)))
"""
CLOCK = "{ [%clk 0:02:51] }"


def write_games(path: Path, fens: list[str], count: int) -> None:
    """Games with the tags and clock comments of Lichess. Neither reader plays the moves."""
    draws = random.Random(1)
    with path.open("w") as file:
        for number in range(count):
            result = draws.choice(["1-0", "0-1", "1/2-1/2"])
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
                "WhiteElo": draws.randint(1200, 2400),
                "BlackElo": draws.randint(1200, 2400),
                "WhiteRatingDiff": "+5",
                "BlackRatingDiff": "-5",
                "TimeControl": "180+2",
                "Termination": "Normal",
                "FEN": draws.choice(fens),
                "SetUp": "1",
                "Variant": "Chess960",
            }
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            moves = (
                f"{n}. Nf3 {CLOCK} {n}... Nf6 {CLOCK}" for n in range(1, draws.randint(10, 55))
            )
            file.write(f"\n{' '.join(moves)} {result}\n\n")


def games(bin_dir: Path) -> None:
    program, found, theirs = bin_dir / "mbi-eval", Path("found.json"), Path("theirs")
    starts = json.loads(subprocess.check_output([program, "positions", "--json"]))
    costs = []
    for size in SIZES:
        write_games(Path("games.pgn"), [start["fen"] for start in starts], size)
        words = [program, "games", "games.pgn", "--json", "--quiet"]
        costs.append(min((measure(*words, output=found) for _ in range(3)), key=lambda c: c.wall))
    rival = measure(sys.executable, "-c", THEIRS, "games.pgn", output=theirs)
    wins = sum(start["wins"] for start in json.loads(found.read_text())["positions"])
    check_equal("White's wins", wins, int(theirs.read_text()))
    shutil.copy("games.pgn", "again.pgn")
    twice = measure(program, "games", "games.pgn", "again.pgn", "--json", "--quiet", output=found)
    repeats = json.loads(found.read_text())["skipped_by_cause"]
    check_equal("repeats", repeats, {"repeated": SIZES[-1]})
    tenth, whole = costs
    megabytes = Path("games.pgn").stat().st_size / 1e6
    show(
        f"{SIZES[-1]:,} games, {megabytes:.0f} MB",
        f"{whole.wall:.2f} s, {whole.peak_mb:.0f} MB; python-chess {rival.wall:.1f} s "
        f"({rival.wall / whole.wall:.1f}x); ten times the games take {whole.wall / tenth.wall:.1f}x",
    )
    show("  twice, looking for repeats", f"{twice.wall:.2f} s, {twice.peak_mb:.0f} MB")
