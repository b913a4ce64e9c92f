"""Times the rating of a published table of pairs, against the export of a run of the same size."""

import csv
from pathlib import Path

from measure import fastest, measure, show
from scale import SCREEN_FLAGS

SIZES = [46_080, 460_800]
TRIES = 2
# The columns of the published encyclopedia of pairs.
COLUMNS = (
    "white_setup black_setup mirror_twin stage nodes eval_cp depth side band confidence pv fen"
)


def write_encyclopedia(export: Path, encyclopedia: Path) -> None:
    """Rewrites our export as a table with the published columns."""
    with export.open() as source, encyclopedia.open("w") as target:
        writer = csv.DictWriter(target, COLUMNS.split(), extrasaction="ignore")
        writer.writeheader()
        for number, row in enumerate(csv.DictReader(source)):
            # One row in a hundred claims the last stage, so that there is something to rate.
            if number % 100 == 0:
                row.update(stage="S5", nodes="128000000")
            writer.writerow(row)


def table(bin_dir: Path) -> None:
    """Times both commands at each size."""
    program = bin_dir / "mbi-asym"
    engine = bin_dir / "fake-engine"
    for size in SIZES:
        flags = ["--dir", size, "--quiet"]
        measure(program, "run", *SCREEN_FLAGS, "--sample", size, "--engine", engine, *flags)
        export = fastest(measure(program, "export", "-o", "ours.csv", *flags) for _ in range(TRIES))

        write_encyclopedia(Path("ours.csv"), Path("table.csv"))
        rating = fastest(measure(program, "rating", "--table", "table.csv") for _ in range(TRIES))
        show(
            f"The rating of a table of {size:,}",
            f"{rating.wall:.2f} s, {rating.peak_mb:.0f} MB; the export takes {export.wall:.2f} s",
        )
