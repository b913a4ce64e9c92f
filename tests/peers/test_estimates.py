"""The estimates follow their rule by NumPy's arithmetic, and predict searches that they never saw."""

import csv
import io
from pathlib import Path

import numpy as np
import pytest
from programs import run
from scipy.stats import pearsonr

DEEPER = Path(__file__).parents[2] / "fixtures/pairs-1M.csv"
COLUMNS = ["screen_cp", "estimate_cp", "estimate_low", "estimate_high", "white_strength"]


@pytest.fixture(scope="module")
def grids(tmp_path_factory):
    """Each column of the export, as a square with a row for each of White's ranks."""
    text = run(tmp_path_factory.mktemp("estimates"), "mbi-asym export --estimates")
    header = text[: text.index("\n")].split(",")
    wanted = [header.index(name) for name in COLUMNS]
    table = np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1, usecols=wanted, unpack=True)
    return dict(zip(COLUMNS, table.reshape(-1, 960, 960), strict=True))


def test_a_strength_is_half_the_difference_of_a_rank_s_two_means(grids):
    screen = grids["screen_cp"]
    strengths = (screen.mean(axis=1) - screen.mean(axis=0)) / 2
    assert grids["white_strength"][:, 0] == pytest.approx(strengths, abs=0.0501)


def test_estimates_predict_deeper_searches_of_other_pairs(grids):
    rows = list(csv.DictReader(DEEPER.read_text().splitlines()))
    white, black, deeper = (
        np.array([int(row[name]) for row in rows]) for name in ["white_sp", "black_sp", "eval_cp"]
    )
    low, estimate, high = (grids[f"estimate_{end}"][white, black] for end in ["low", "cp", "high"])
    assert pearsonr(estimate, deeper).statistic >= 0.89
    assert 0.75 <= np.mean((low <= deeper) & (deeper <= high)) <= 0.85
