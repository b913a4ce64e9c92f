"""The same work by the last release and by this one, in turns."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from games import write_games
from harness import ENGINE
from measure import Cost, measure, show
from scale import PLAN, SIZES

ROUNDS = 5
PAIRS = ["--dir", "pairs"]
NEW = ["--dir", "new"]
BOOK = "--estimates --min-edge 80 --max-edge 120 --count 5000 --seed x -o book.epd"
# Each piece of work, with how often one round repeats it.
WORK: dict[str, tuple[int, list[object]]] = {
    "positions --count": (20, ["mbi-eval", "positions", "--count"]),
    "show 518": (20, ["mbi-eval", "show", 518]),
    "ranking, or the release's show": (20, ["mbi-eval", "ranking"]),
    "draw": (20, ["mbi-eval", "draw", "--min-consensus", 50, "--seed", "x"]),
    "event new": (5, ["mbi-eval", "event", "new", "new/event.json", "--rounds", 9]),
    "moves 80": (20, ["mbi-eval", "moves", 80]),
    "moves 80 --after e4": (20, ["mbi-eval", "moves", 80, "--after", "e4"]),
    "show 123/777": (20, ["mbi-asym", "show", "123/777"]),
    "draw of pairs": (5, ["mbi-asym", "draw", "--seed", "x"]),
    "status": (5, ["mbi-asym", "status"]),
    "rating": (5, ["mbi-asym", "rating"]),
    "ranks": (5, ["mbi-asym", "ranks"]),
    "positions": (5, ["mbi-eval", "positions"]),
    "convergence": (2, ["mbi-eval", "convergence"]),
    "compare": (1, ["mbi-eval", "compare", "builtin"]),
    "combine": (2, ["mbi-eval", "combine", "builtin"]),
    "The built-in first moves": (1, ["mbi-eval", "export", "--format", "moves"]),
    "The built-in replies": (1, ["mbi-eval", "export", "--format", "replies"]),
    "A book of 5,000 by estimate": (2, ["mbi-asym", "draw", *BOOK.split()]),
    "The built-in index as CSV": (5, ["mbi-eval", "export"]),
    "Its report": (1, ["mbi-eval", "report", "-o", "new"]),
    "20 real searches at 20k": (1, ["mbi-eval", "run", "--nodes", "20k", "--sp", "0-19", *NEW]),
    "50,000 games": (1, ["mbi-eval", "games", "games.pgn"]),
    "Screening 92,160 pairs": (1, ["mbi-asym", "run", *PLAN, "--sample", SIZES[0], *NEW]),
    "Resuming them": (1, ["mbi-asym", "run", *PAIRS]),
    "Their CSV": (1, ["mbi-asym", "export", *PAIRS]),
    "Their report": (1, ["mbi-asym", "report", "-o", "new", *PAIRS]),
}


def against_release(bin_dir: Path) -> None:
    released = Path(os.environ["MBI_RELEASED"])

    def run(programs: Path, words: list[object]) -> Cost:
        shutil.rmtree("new", ignore_errors=True)
        Path("new").mkdir()
        if programs == released and words[1] == "ranking":
            words = WORK["show 518"][1]
        engine = ENGINE if words[0] == "mbi-eval" else bin_dir / "fake-engine"
        flags = ["--engine", engine] if words[1] == "run" else []
        # Each side has pairs of its own, since resuming them migrates their folder.
        own = [f"pairs-{programs == released}" if word == "pairs" else word for word in words[1:]]
        return measure(programs / str(words[0]), *own, *flags, "--quiet")

    run(released, ["mbi-asym", "run", *PLAN, "--sample", SIZES[0], *PAIRS])
    shutil.copytree("pairs-True", "pairs-False")
    starts = json.loads(subprocess.check_output([released / "mbi-eval", "positions", "--json"]))
    write_games(Path("games.pgn"), [start["fen"] for start in starts], 50_000)
    for name, (repeats, words) in WORK.items():
        rounds = [
            [run(programs, words) for programs in [released, bin_dir]]
            for _ in range(ROUNDS * repeats)
        ]
        theirs, ours = (
            sorted(side, key=lambda cost: cost.wall) for side in zip(*rounds, strict=True)
        )
        noise = theirs[len(theirs) // 2].wall / theirs[0].wall - 1
        show(
            name,
            f"{ours[0].wall:.4f} s and {ours[0].peak_mb:.0f} MB, the release "
            f"{theirs[0].wall:.4f} s and {theirs[0].peak_mb:.0f} MB: "
            f"{ours[0].wall / theirs[0].wall:.2f}x (its median is {noise:.0%} above its best)",
        )


def pages(bin_dir: Path) -> None:
    """The first start of the built-in report, in Chromium."""
    for programs, folder in [(Path(os.environ["MBI_RELEASED"]), "old"), (bin_dir, "new")]:
        measure(programs / "mbi-eval", "report", "--builtin", "-o", folder, "--quiet")
    script = Path(__file__).with_name("first-start.mjs")
    theirs, ours = json.loads(subprocess.check_output(["node", script, "old", "new"]))
    show("Loaded for the first start", f"{ours['bytes']:,} bytes, the release {theirs['bytes']:,}")
    for origin in ["disk", "host"]:
        show(
            f"The first start from the {origin}",
            f"{ours[origin]:.0f} ms, the release {theirs[origin]:.0f} ms: "
            f"{ours[origin] / theirs[origin]:.2f}x",
        )
