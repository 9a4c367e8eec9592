"""One model stands behind a player's skill and his forecast, so the two must agree."""

import polars as pl
import pytest


@pytest.fixture(scope="module")
def active(nba_site):
    rows = pl.read_csv(nba_site / "_site/downloads/players/estimates.csv")
    return rows.drop_nulls("forecast_mean")


def test_today_s_skill_lies_inside_the_forecast_s_interval(active):
    assert active["shot"].n_unique() == 6
    assert active.remove(pl.col("mean").is_between("forecast_lower", "forecast_upper")).is_empty()


def test_a_forecast_is_never_much_surer_than_the_skill(active):
    ratio = (pl.col("forecast_upper") - pl.col("forecast_lower")) / (
        pl.col("upper") - pl.col("lower")
    )
    assert active.select(ratio.min()).item() >= 0.8
