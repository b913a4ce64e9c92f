"""Runs the benchmarks, for `make bench`. Usage: run.py FOLDER_OF_PROGRAMS [PART ...]"""

import contextlib
import importlib
import sys
import tempfile
from pathlib import Path

# Each part is a function of that name in the given module, and takes the folder of the programs.
MODULE_OF_PART = {
    "searches": "harness",
    "self_play": "harness",
    "scale": "scale",
    "against_release": "release",
    "pages": "release",
    "table": "table",
    "games": "games",
    # This part is imported last, because a child's peak memory starts from ours and SciPy is large.
    "libraries": "libraries",
}


def main() -> None:
    bin_dir = Path(sys.argv[1]).resolve()
    chosen_parts = set(sys.argv[2:] or MODULE_OF_PART)
    if not chosen_parts.issubset(MODULE_OF_PART):
        sys.exit(f"the parts are: {', '.join(MODULE_OF_PART)}")

    for part, module in MODULE_OF_PART.items():
        if part not in chosen_parts:
            continue
        benchmark = getattr(importlib.import_module(module), part)
        # The scratch folder is beside the programs, because /tmp may be in memory, and the journal
        # should be timed on a disk.
        with tempfile.TemporaryDirectory(dir=bin_dir) as scratch, contextlib.chdir(scratch):
            benchmark(bin_dir)


if __name__ == "__main__":
    main()
