"""The published contest, scored again from its download alone.

Nothing here says how good a score on the test seasons must be: each run would be another look.
"""

import numpy as np
import polars as pl
import pytest


def score(rows, column):
    made, attempts, rate, league = (
        rows.select("made", "attempts", column, "league_rate").to_numpy().T
    )
    gains = made * np.log(rate / league) + (attempts - made) * np.log((1 - rate) / (1 - league))
    return 1000 * gains.sum() / attempts.sum()


def test_every_score_can_be_recomputed(nba_site):
    downloads = nba_site / "_site/downloads/backtest"
    forecasts, scores = (pl.read_csv(downloads / f"{name}.csv") for name in ("forecasts", "scores"))
    assert set(scores["shot"]) == {"three", "free_throw", "two", "rim", "paint", "mid_range"}
    for shot, method, value in scores.select("shot", "method", "score").rows():
        column = "mean" if method == "skill" else method
        assert score(forecasts.filter(shot=shot), column) == pytest.approx(value, abs=0.001)
