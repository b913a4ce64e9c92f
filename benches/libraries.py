"""Times parts of our libraries against the usual tools for the same job."""

import json
import subprocess
import timeit
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from measure import check_equal, show
from numpy.typing import NDArray
from scale import SIZES
from scipy import stats

Floats = NDArray[np.float64]
TRANSCRIPT = Path(__file__).resolve().parents[1] / "crates/mbi-uci/tests/transcripts/sp80-1M.txt"


def run_rust_benchmark(bin_dir: Path, *arguments: str, stdin: str = "") -> Any:
    """Runs one benchmark of src/main.rs, and returns the JSON that it prints."""
    command = [str(bin_dir / "mbi-benches"), *arguments]
    return json.loads(subprocess.check_output(command, input=stdin, text=True))


def vectorised_spearman(x: Floats, y: Floats, axis: int = -1) -> Any:
    """Computes Spearman's correlation for all resamples at once, which is SciPy's fastest way."""
    x_ranks = stats.rankdata(x, axis=axis)
    y_ranks = stats.rankdata(y, axis=axis)
    return stats.pearsonr(x_ranks, y_ranks, axis=axis).statistic


def scipy_interval(x: Floats, y: Floats) -> Any:
    """Returns SciPy's bootstrap interval for Spearman's correlation."""
    options: Any = {"paired": True, "vectorized": True, "method": "percentile", "rng": 1}
    result = stats.bootstrap((x, y), vectorised_spearman, n_resamples=10_000, **options)
    return result.confidence_interval


def time_bootstrap(bin_dir: Path, x: Floats, y: Floats) -> None:
    points = json.dumps(np.column_stack([x, y]).tolist())
    ours = run_rust_benchmark(bin_dir, "bootstrap", stdin=points)
    scipy_seconds = min(timeit.repeat(partial(scipy_interval, x, y), number=1, repeat=3))

    correlation = ours["correlation"]
    scipy_spearman = vectorised_spearman(x, y)
    check_equal("Spearman", round(correlation["spearman"], 10), round(scipy_spearman, 10))
    # The two draw different resamples, so their intervals only nearly agree.
    interval = scipy_interval(x, y)
    low_gap = abs(correlation["ci_low"] - interval.low)
    high_gap = abs(correlation["ci_high"] - interval.high)
    check_equal("intervals", max(low_gap, high_gap) < 0.02, True)

    show(
        f"10,000 resamples of {len(x)} points",
        f"{ours['seconds'] * 1e3:.1f} ms, SciPy {scipy_seconds * 1e3:.0f} ms: "
        f"{scipy_seconds / ours['seconds']:.1f}x",
    )


def time_info_parser(bin_dir: Path) -> None:
    lines = [line for line in TRANSCRIPT.read_text().splitlines() if line.startswith("info depth")]
    result = run_rust_benchmark(bin_dir, "parse", stdin="\n".join(lines))
    our_ns = result["ours"] / result["lines"] * 1e9
    vampirc_ns = result["vampirc"] / result["lines"] * 1e9
    show(
        "An info line",
        f"{our_ns:.0f} ns, vampirc-uci {vampirc_ns:.0f} ns: {vampirc_ns / our_ns:.1f}x",
    )


def time_schedule(bin_dir: Path) -> None:
    tenth, whole = (run_rust_benchmark(bin_dir, "schedule", str(size))["seconds"] for size in SIZES)
    show(
        "The schedule alone, six stages",
        f"{tenth:.3f} s, then {whole:.3f} s ({whole / tenth:.1f}x)",
    )


def libraries(bin_dir: Path) -> None:
    """Times the bootstrap, the parser of `info` lines and the schedule."""
    rng = np.random.default_rng(1)
    for size in [60, 960]:
        # These are spread like the starts' values in centipawns, with a noisy copy to correlate.
        x = np.round(rng.normal(26, 15, size))
        y = np.round(x + rng.normal(0, 15, size))
        time_bootstrap(bin_dir, x, y)
    time_info_parser(bin_dir)
    time_schedule(bin_dir)
