"""Measures the overhead of driving a real Stockfish, against other drivers of the same searches.

Each benchmark first records the UCI commands that our program sends, in the file `script`. The
drivers in rivals.py then replay that script, and must get the same moves from the engine.
"""

import csv
import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import Cost, check_equal, fastest, measure, show
from rivals import PROBE_SEARCHES

ENGINE = os.environ.get("MBI_ENGINE") or shutil.which("stockfish") or "/usr/games/stockfish"
ROUNDS = int(os.environ.get("ROUNDS", "2"))
STARTS = 60
# These flags start the engine behind `tee`, which copies each command to the file `script`.
RECORDING_ENGINE = [
    "--engine=sh",
    "--engine-arg=-c",
    '--engine-arg=tee script | "$0"',
    f"--engine-arg={ENGINE}",
]

# A driver does the benchmark's work once, and returns what that cost.
Driver = Callable[[], Cost]


def race(drivers: dict[str, Driver]) -> dict[str, Cost]:
    """Returns each driver's best round. They take turns, so that a slow minute hits all alike."""
    costs: dict[str, list[Cost]] = {name: [] for name in drivers}
    for _ in range(ROUNDS):
        for name, driver in drivers.items():
            costs[name].append(driver())
    return {name: fastest(costs[name]) for name in drivers}


def describe(cost: Cost) -> str:
    """Formats a cost, with its wall time as a multiple of the engines' own CPU time.

    An engine's speed varies more between runs than any driver costs. This ratio is taken within one
    run, so it does not vary with that speed.
    """
    return (
        f"{cost.wall:.2f} s, {cost.wall / cost.engine_cpu:.3f}x the engines' CPU time, "
        f"own CPU {cost.own_cpu / cost.wall:.2%}"
    )


def show_race(label: str, costs: dict[str, Cost]) -> None:
    """Prints our cost, and below it each other driver's."""
    show(label, describe(costs["ours"]))
    for name, cost in costs.items():
        if name != "ours":
            show(f"  {name}", f"{describe(cost)}; {cost.wall / costs['ours'].wall:.3f}x our time")


def run_rival(name: str) -> Cost:
    """Replays the recorded script with a rival driver, and keeps its moves in the file `name`."""
    rivals_script = Path(__file__).with_name("rivals.py")
    return measure(sys.executable, rivals_script, name, ENGINE, "script", output=Path(name))


RIVALS: dict[str, Driver] = {name: partial(run_rival, name) for name in ["bare", "python-chess"]}


def rivals_moves() -> list[str]:
    """Returns the best moves that the rivals got, after checking that both got the same."""
    moves = Path("bare").read_text().split()[PROBE_SEARCHES:]
    check_equal("the rivals' moves", moves, Path("python-chess").read_text().split())
    return moves


def export(bin_dir: Path, folder: str, file_format: str) -> str:
    """Returns the export of a run folder."""
    output = Path("out")
    measure(bin_dir / "mbi-eval", "export", "--dir", folder, "--format", file_format, output=output)
    return output.read_text()


def searches(bin_dir: Path) -> None:
    """Times the searches of a small index."""

    def run_ours(folder: str, *flags: object) -> Cost:
        shutil.rmtree(folder, ignore_errors=True)
        plan = ["--nodes", "100k", "--sp", f"0-{STARTS - 1}", "--dir", folder, "--quiet"]
        return measure(bin_dir / "mbi-eval", "run", *plan, *flags)

    run_ours("recorded", "--workers", 1, *RECORDING_ENGINE)
    one_worker = partial(run_ours, "one", "--workers", 1)
    two_workers = partial(run_ours, "two", "--workers", 2)
    costs = race({"ours": one_worker, "two workers": two_workers, **RIVALS})

    table = export(bin_dir, "one", "csv")
    check_equal("one and two workers", table, export(bin_dir, "two", "csv"))
    engine_lines = export(bin_dir, "one", "raw").splitlines()
    our_moves = [line.split()[1] for line in engine_lines if line.startswith("bestmove")]
    check_equal("moves", our_moves, rivals_moves())
    check_equal("counts", len(list(csv.DictReader(table.splitlines()))), STARTS)

    show_race(f"{STARTS} searches at 100k", costs)


def self_play(bin_dir: Path) -> None:
    """Times self-play, whose many tiny searches show a driver's overhead the most."""
    program = bin_dir / "mbi-eval"
    measure(program, "run", "--nodes", "5k", "--sp", "0-3", "--dir", "index", "--quiet")

    def run_ours(*flags: object) -> Cost:
        shutil.rmtree("games", ignore_errors=True)
        shutil.copytree("index", "games")
        plan = ["--games", 2, "--move-nodes", "5k", "--dir", "games", "--workers", 1, "--quiet"]
        return measure(program, "validate", *plan, *flags)

    run_ours(*RECORDING_ENGINE)
    recorded_games = export(bin_dir, "games", "pgn")
    costs = race({"ours": run_ours, **RIVALS})
    check_equal("games", export(bin_dir, "games", "pgn"), recorded_games)

    show_race(f"Self-play, {len(rivals_moves())} moves at 5k", costs)
