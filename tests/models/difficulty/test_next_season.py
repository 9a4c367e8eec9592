import numpy as np
import polars as pl
import pytest

from smallsample.models.difficulty.next_season import next_season_forecasts


def seasons(repeated, players=600, years=4):
    """Shooters who keep their kind of shots, or who take new ones every year."""
    rng = np.random.default_rng(0)
    skill, ease = rng.normal(0, 0.03, (players, 1)), rng.normal(0, 0.05, (players, years))
    ease = ease[:, :1].repeat(years, axis=1) if repeated else ease
    player, year = (index.ravel() for index in np.indices(ease.shape))
    columns = {"player_id": player, "season": year, "expected": 0.5 + ease.ravel()}
    rows = pl.DataFrame(columns).with_columns(
        made=rng.binomial(1000, 0.5 + skill + ease).ravel(), attempts=1000, league_expected=0.5
    )
    return rows.with_columns(raw=pl.col("made") / 1000)


def saved(rows):
    record, places = ((pl.col("raw") - pl.col(c)).abs().mean() for c in ("record", "places"))
    return next_season_forecasts(rows).select(1 - places / record).item()


def test_places_help_only_where_shooters_change_their_shots():
    assert saved(seasons(repeated=False)) > 0.03
    assert saved(seasons(repeated=True)) < 0.03


def test_a_forecast_does_not_see_the_last_seasons_results():
    rows, last = seasons(repeated=True), pl.col("season") == 3
    changed = rows.with_columns(made=pl.when(last).then(0).otherwise("made"))
    before, after = (next_season_forecasts(one).filter(last)["places"] for one in (rows, changed))
    assert before.to_numpy() == pytest.approx(after.to_numpy())
