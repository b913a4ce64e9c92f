"""Compares this build with the last release, whose programs are in the folder $MBI_RELEASED."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from games import start_fens, write_games
from harness import ENGINE
from measure import Cost, fastest, measure, show
from scale import SCREEN_FLAGS, SIZES

ROUNDS = 5
SCREEN = " ".join([*SCREEN_FLAGS, "--sample", str(SIZES[0])])
BOOK = "--estimates --min-edge 80 --max-edge 120 --count 5000 --seed x -o book.epd"


@dataclass(frozen=True)
class Task:
    """A command line to time. `{pairs}` stands for a run folder of pairs, and `new` starts empty."""

    label: str
    command: str
    repeats_per_round: int
    # What the release runs instead, if it lacks the command.
    release_command: str | None = None


TASKS = [
    Task("positions --count", "mbi-eval positions --count", 20),
    Task("show 518", "mbi-eval show 518", 20),
    Task("ranking, or the release's show", "mbi-eval ranking", 20, "mbi-eval show 518"),
    Task("draw", "mbi-eval draw --min-consensus 50 --seed x", 20),
    Task("event new", "mbi-eval event new new/event.json --rounds 9", 5),
    Task("moves 80", "mbi-eval moves 80", 20),
    Task("moves 80 --after e4", "mbi-eval moves 80 --after e4", 20),
    Task("show 123/777", "mbi-asym show 123/777", 20),
    Task("draw of pairs", "mbi-asym draw --seed x", 5),
    Task("status", "mbi-asym status", 5),
    Task("rating", "mbi-asym rating", 5),
    Task("ranks", "mbi-asym ranks", 5),
    Task("positions", "mbi-eval positions", 5),
    Task("convergence", "mbi-eval convergence", 2),
    Task("compare", "mbi-eval compare builtin", 1),
    Task("combine", "mbi-eval combine builtin", 2),
    Task("The built-in first moves", "mbi-eval export --format moves", 1),
    Task("The built-in replies", "mbi-eval export --format replies", 1),
    Task("A book of 5,000 by estimate", f"mbi-asym draw {BOOK}", 2),
    Task("The built-in index as CSV", "mbi-eval export", 5),
    Task("Its report", "mbi-eval report -o new", 1),
    Task("20 real searches at 20k", "mbi-eval run --nodes 20k --sp 0-19 --dir new", 1),
    Task("50,000 games", "mbi-eval games games.pgn", 1),
    Task("Screening 92,160 pairs", f"mbi-asym run {SCREEN} --dir new", 1),
    Task("Resuming them", "mbi-asym run --dir {pairs}", 1),
    Task("Their CSV", "mbi-asym export --dir {pairs}", 1),
    Task("Their report", "mbi-asym report -o new --dir {pairs}", 1),
]


@dataclass(frozen=True)
class Build:
    """The programs of one version, and the files that they work with."""

    bin_dir: Path
    fake_engine: Path
    # Each build needs a folder of its own, because resuming a run migrates its folder.
    pairs_folder: str

    def run(self, command: str) -> Cost:
        shutil.rmtree("new", ignore_errors=True)
        Path("new").mkdir()

        program, *arguments = command.format(pairs=self.pairs_folder).split()
        if arguments[0] == "run":
            arguments += ["--engine", ENGINE if program == "mbi-eval" else str(self.fake_engine)]
        return measure(self.bin_dir / program, *arguments, "--quiet")


def release_dir() -> Path:
    return Path(os.environ["MBI_RELEASED"])


def against_release(bin_dir: Path) -> None:
    """Times every task in both builds."""
    release = Build(release_dir(), bin_dir / "fake-engine", "pairs-release")
    current = Build(bin_dir, bin_dir / "fake-engine", "pairs-current")

    release.run(f"mbi-asym run {SCREEN} --dir {release.pairs_folder}")
    shutil.copytree(release.pairs_folder, current.pairs_folder)
    write_games(Path("games.pgn"), start_fens(release.bin_dir), 50_000)
    for task in TASKS:
        compare(task, release, current)


def compare(task: Task, release: Build, current: Build) -> None:
    """Runs a task in both builds in turns, and prints the best time of each."""
    release_costs = []
    current_costs = []
    for _ in range(ROUNDS * task.repeats_per_round):
        release_costs.append(release.run(task.release_command or task.command))
        current_costs.append(current.run(task.command))

    old = fastest(release_costs)
    new = fastest(current_costs)
    old_times = sorted(cost.wall for cost in release_costs)
    noise = old_times[len(old_times) // 2] / old.wall - 1
    show(
        task.label,
        f"{new.wall:.4f} s and {new.peak_mb:.0f} MB, the release "
        f"{old.wall:.4f} s and {old.peak_mb:.0f} MB: "
        f"{new.wall / old.wall:.2f}x (its median is {noise:.0%} above its best)",
    )


def pages(bin_dir: Path) -> None:
    """Times how soon the report of the built-in data shows its first start in Chromium."""
    measure(release_dir() / "mbi-eval", "report", "--builtin", "-o", "old", "--quiet")
    measure(bin_dir / "mbi-eval", "report", "--builtin", "-o", "new", "--quiet")
    script = Path(__file__).with_name("first-start.mjs")
    old, new = json.loads(subprocess.check_output(["node", script, "old", "new"]))

    show("Loaded for the first start", f"{new['bytes']:,} bytes, the release {old['bytes']:,}")
    for origin in ["disk", "host"]:
        show(
            f"The first start from the {origin}",
            f"{new[origin]:.0f} ms, the release {old[origin]:.0f} ms: "
            f"{new[origin] / old[origin]:.2f}x",
        )
