"""The published contest, scored again from its download alone."""

import numpy as np
import polars as pl
import pytest

from smallsample.backtest.scores import coverage


@pytest.fixture(scope="module")
def downloads(nba_site):
    return nba_site / "_site/downloads/backtest"


def score(rows, column):
    made, attempts, rate, league = (
        rows.select("made", "attempts", column, "league_rate").to_numpy().T
    )
    gains = made * np.log(rate / league) + (attempts - made) * np.log((1 - rate) / (1 - league))
    return 1000 * gains.sum() / attempts.sum()


@pytest.mark.parametrize(
    ("shot", "least", "marcel", "raw"),
    [("three", 1.08, 0.74, -21), ("free_throw", 14.8, 14.19, -12)],
)
def test_the_scores_can_be_recomputed_and_are_good(downloads, shot, least, marcel, raw):
    rows = pl.read_csv(downloads / "forecasts.csv").filter(shot=shot)
    published = pl.read_csv(downloads / "scores.csv").filter(shot=shot)
    for method, value in published.select("method", "score").rows():
        column = "mean" if method == "skill" else method
        assert score(rows, column) == pytest.approx(value, abs=0.001)
    assert score(rows, "mean") > least
    # These two were measured by separate code, so they check the contest's rules.
    assert score(rows, "marcel") == pytest.approx(marcel, abs=0.005)
    assert score(rows, "raw") == pytest.approx(raw, abs=0.5)
    assert 0.88 < coverage(rows, ["shot"])["held"].item() < 0.92
