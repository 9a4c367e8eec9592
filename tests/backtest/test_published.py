"""The published contest, scored again from its download alone.

Nothing here says how good a score on the test seasons must be: each run would be another look.
"""

import re

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from tests.studies.running import CHECKOUT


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


def test_how_often_the_ranges_held_can_be_recomputed(nba_site):
    downloads = nba_site / "_site/downloads/backtest"
    forecasts, results = (pl.read_csv(downloads / f"{n}.csv") for n in ("forecasts", "results"))
    for row in results.to_dicts():
        rows = forecasts.filter(pl.col("attempts") > 0, shot=row["shot"])
        inside = rows["made"].is_between(rows["made_lower"], rows["made_upper"])
        assert rows["held"].mean() == pytest.approx(row["held"], abs=1e-5)
        assert inside.mean() == pytest.approx(row["held_with_edges"], abs=1e-5)


def test_the_teams_scores_and_coverage_can_be_recomputed(nba_site):
    downloads = nba_site / "_site/downloads/backtest"
    teams, scores = (pl.read_csv(downloads / f"team_{n}.csv") for n in ("forecasts", "scores"))
    assert teams.columns[:7] == ["as_of", "team", "side", "shot", "mean", "lower", "upper"]
    assert teams.height == 25 * 30 * 2 * 3
    for row in scores.filter(cuts="all").to_dicts():
        rows = teams.filter(side=row["side"], shot=row["shot"])
        inside = (rows["made"] / rows["attempts"]).is_between(rows["lower"], rows["upper"])
        assert score(rows, "mean") == pytest.approx(row["score"], abs=0.001)
        assert inside.mean() == pytest.approx(row["held"], abs=0.002)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_post_s_code_runs_beside_its_downloads(nba_site, language, monkeypatch):
    text = (CHECKOUT / f"site/posts/backtest/{language}.qmd").read_text()
    monkeypatch.chdir(nba_site / "_site/downloads/backtest")
    printed = []
    exec("".join(re.findall(r"```python(.*?)```", text, re.DOTALL)), {"print": printed.append})
    for found, name, keys in zip(printed, ("results", "team_scores"), (1, 2), strict=True):
        published = pl.read_csv(f"{name}.csv").unique(found.columns[:keys], keep="first")
        assert_frame_equal(found, published[found.columns], check_row_order=False, abs_tol=0.002)
