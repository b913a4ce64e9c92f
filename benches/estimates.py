"""The answers that need no engine for a pair, against the answer for a start."""

from pathlib import Path

from measure import measure, show

ROUNDS = 20
BOOK = "--estimates --min-edge 80 --max-edge 120 --count 5000 --seed x -o book.epd"
# The first is the measure of the others.
WORK = {
    "A start": "mbi-eval show 518",
    "A pair's estimate": "mbi-asym show 123/777",
    "A book of 5,000 by estimate": f"mbi-asym draw {BOOK}",
}


def estimates(bin_dir: Path) -> None:
    commands = [line.split() for line in WORK.values()]
    rounds = [
        [measure(bin_dir / program, *words, "--quiet") for program, *words in commands]
        for _ in range(ROUNDS)
    ]
    best = [min(costs, key=lambda cost: cost.wall) for costs in zip(*rounds, strict=True)]
    for name, cost in zip(WORK, best, strict=True):
        show(name, f"{cost.wall:.3f} s, {cost.peak_mb:.0f} MB: {cost.wall / best[0].wall:.2f}x")
