"""All the benchmarks: `make bench`. Usage: run.py FOLDER_OF_PROGRAMS [PART ...]"""

import contextlib
import importlib
import sys
import tempfile
from pathlib import Path

PARTS = {
    "searches": "harness",
    "self_play": "harness",
    "scale": "scale",
    "against_release": "release",
    "pages": "release",
    "table": "table",
    "games": "games",
    # Last, and imported only then: a child's peak memory starts from ours, which SciPy inflates.
    "libraries": "libraries",
}


def main() -> None:
    bin_dir, names = Path(sys.argv[1]).resolve(), sys.argv[2:] or list(PARTS)
    if not set(names) <= set(PARTS):
        sys.exit(f"the parts are: {', '.join(PARTS)}")
    for name in [name for name in PARTS if name in names]:
        # Beside the programs, because /tmp may be memory and the journal should meet a disk.
        with tempfile.TemporaryDirectory(dir=bin_dir) as scratch, contextlib.chdir(scratch):
            getattr(importlib.import_module(PARTS[name]), name)(bin_dir)


if __name__ == "__main__":
    main()
