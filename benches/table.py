"""The rating of a published table, against the export of a run folder of that size."""

import csv
from pathlib import Path

from measure import Cost, measure, show
from scale import PLAN

SIZES = [46_080, 460_800]
# The columns of the published encyclopedia.
COLUMNS = (
    "white_setup black_setup mirror_twin stage nodes eval_cp depth side band confidence pv fen"
)


def costs_at(bin_dir: Path, size: int) -> tuple[Cost, Cost]:
    program, folder = bin_dir / "mbi-asym", ["--dir", size, "--quiet"]
    measure(program, "run", *PLAN, "--sample", size, "--engine", bin_dir / "fake-engine", *folder)
    exports = [measure(program, "export", "-o", "ours.csv", *folder) for _ in range(2)]
    with Path("ours.csv").open() as ours, Path("table.csv").open("w") as table:
        writer = csv.DictWriter(table, COLUMNS.split(), extrasaction="ignore")
        writer.writeheader()
        # One row in a hundred is called deep, so that there is something to rate.
        for number, row in enumerate(csv.DictReader(ours)):
            writer.writerow(row if number % 100 else {**row, "stage": "S5", "nodes": "128000000"})
    ratings = [measure(program, "rating", "--table", "table.csv") for _ in range(2)]
    export, rating = (min(costs, key=lambda cost: cost.wall) for costs in (exports, ratings))
    return export, rating


def table(bin_dir: Path) -> None:
    for size in SIZES:
        export, rating = costs_at(bin_dir, size)
        show(
            f"The rating of a table of {size:,}",
            f"{rating.wall:.2f} s, {rating.peak_mb:.0f} MB; the export takes {export.wall:.2f} s",
        )
