"""Checks how time and memory grow from a tenth of the pairs to all of them.

The fake engine answers at once, so the figures are those of our own code.
"""

import json
from pathlib import Path

from measure import Cost, check_equal, measure, show

SIZES = [92_160, 921_600]
# The first stage's window is so narrow that hardly any pair is searched twice.
SCREEN_FLAGS = ["--space", "full", "--stages", "100k:0,1M:0", "--doublings", "0"]


def costs_at(bin_dir: Path, size: int) -> dict[str, Cost]:
    """Searches `size` pairs, and returns the cost of that and of each command on the run."""

    def asym(*arguments: object, output: str = "out") -> Cost:
        engine = ["--engine", bin_dir / "fake-engine"] if arguments[0] == "run" else []
        flags = ["--dir", size, *engine, "--quiet"]
        return measure(bin_dir / "mbi-asym", *arguments, *flags, output=Path(output))

    costs = {"screen": asym("run", *SCREEN_FLAGS, "--sample", size)}
    costs["resume"] = asym("run")
    costs["status"] = asym("status", "--json", output="status.json")
    costs["export csv"] = asym("export", "-o", "pairs.csv")
    costs["export parquet"] = asym("export", "-o", "pairs.parquet")
    costs["export json"] = asym("export", "-o", "pairs.json")
    costs["report"] = asym("report", "-o", "report")

    status = json.loads(Path("status.json").read_text())
    with Path("pairs.csv").open() as table:
        exported_rows = sum(1 for _ in table) - 1
    check_equal("pairs", [status["explored"], exported_rows], [size, size])

    records = size + status["verified"]
    journal_bytes = sum(file.stat().st_size for file in Path(f"{size}/journal").iterdir())
    pages = [*Path("report").glob("*.html"), *Path("report").glob("part-*.js")]
    page_bytes = sum(file.stat().st_size for file in pages)
    show(
        f"{size:,} pairs",
        f"{records / costs['screen'].wall:,.0f} searches a second, "
        f"{journal_bytes / records:.0f} bytes a record, pages of {page_bytes / 1e6:.1f} MB",
    )
    return costs


def scale(bin_dir: Path) -> None:
    """Prints each command's cost at both sizes."""
    tenth, whole = (costs_at(bin_dir, size) for size in SIZES)
    for command, cost in whole.items():
        small = tenth[command]
        show(
            f"  {command}",
            f"{small.wall:.2f} s, then {cost.wall:.2f} s ({cost.wall / small.wall:.1f}x); "
            f"{small.peak_mb:.0f} MB, then {cost.peak_mb:.0f} MB "
            f"({cost.peak_mb / small.peak_mb:.1f}x)",
        )
