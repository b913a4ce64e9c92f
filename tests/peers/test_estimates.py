"""NumPy and SciPy recompute the strengths of the back ranks, and test the estimates of pairs."""

import csv
import io
from pathlib import Path

import numpy as np
import pytest
from programs import run
from scipy.stats import pearsonr

DEEPER_SEARCHES = Path(__file__).parents[2] / "fixtures/pairs-1M.csv"
COLUMNS = ["screen_cp", "estimate_cp", "estimate_low", "estimate_high", "white_strength"]


@pytest.fixture(scope="module")
def grids(tmp_path_factory):
    """Each column of the export as a grid, indexed by White's back rank and then Black's."""
    text = run(tmp_path_factory.mktemp("estimates"), "mbi-asym export --estimates")
    header = text[: text.index("\n")].split(",")
    indices = [header.index(name) for name in COLUMNS]
    table = np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1, usecols=indices, unpack=True)
    return dict(zip(COLUMNS, table.reshape(-1, 960, 960), strict=True))


def test_a_strength_is_half_the_difference_of_a_back_rank_s_means_as_white_and_as_black(grids):
    screen = grids["screen_cp"]
    strengths = (screen.mean(axis=1) - screen.mean(axis=0)) / 2
    assert grids["white_strength"][:, 0] == pytest.approx(strengths, abs=0.0501)


def test_estimates_predict_deeper_searches_of_other_pairs(grids):
    rows = list(csv.DictReader(DEEPER_SEARCHES.read_text().splitlines()))
    white = np.array([int(row["white_sp"]) for row in rows])
    black = np.array([int(row["black_sp"]) for row in rows])
    deeper = np.array([int(row["eval_cp"]) for row in rows])

    estimate = grids["estimate_cp"][white, black]
    low = grids["estimate_low"][white, black]
    high = grids["estimate_high"][white, black]
    assert pearsonr(estimate, deeper).statistic >= 0.89
    assert 0.75 <= np.mean((low <= deeper) & (deeper <= high)) <= 0.85
