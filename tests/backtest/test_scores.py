import numpy as np
import polars as pl
import pytest
from scipy.special import expit
from scipy.stats import betabinom

from smallsample.backtest.scores import (
    bias,
    calibration,
    coverage,
    gain,
    miss_by_luck,
    typical_miss,
    with_ranges,
)
from smallsample.models.skill.filter.logit_normal import REACH, describe_rate


def forecasts(players=6000, stated_sd=0.3, attempts=40, seed=0):
    """Forecasts that are right if `stated_sd` is 0.3."""
    rng = np.random.default_rng(seed)
    logits, taken = rng.normal(0.5, 0.4, players), rng.poisson(attempts, players)
    made = rng.binomial(taken, expit(rng.normal(logits, 0.3)))
    columns = {"player_id": np.arange(players), "shot": "three", "made": made, "attempts": taken}
    rates = describe_rate(logits, np.full(players, stated_sd**2))
    return pl.DataFrame(columns | rates | {"league_rate": 0.6})


def test_the_score_of_a_worked_case():
    rows = forecasts(2).with_columns(
        made=pl.Series([3, 0]), attempts=pl.Series([4, 1]), mean=pl.Series([0.75, 0.6])
    )
    expected = 1000 * (3 * np.log(0.75 / 0.6) + np.log(0.25 / 0.4)) / 5
    assert gain(rows, "mean", "league_rate", ["shot"])["score"].item() == pytest.approx(expected)


def test_the_standard_error_is_the_spread_over_leagues_even_when_shots_repeat():
    leagues = pl.concat(forecasts(200, seed=seed).with_columns(league=seed) for seed in range(200))
    scores = gain(pl.concat([leagues] * 3), "mean", "league_rate", ["league"])
    assert scores["score_se"].mean() == pytest.approx(scores["score"].std(), rel=0.15)


@pytest.mark.parametrize("attempts", [1, 40, 400])
def test_right_intervals_hold_nine_times_in_ten_however_few_the_attempts(attempts):
    held = coverage(forecasts(attempts=attempts), ["shot"])["held"].item()
    assert held == pytest.approx(0.9, abs=0.012)


def test_a_range_is_the_beta_binomial_s_and_agrees_with_what_held():
    rows = with_ranges(forecasts(3000, attempts=3))
    assert rows["held"].is_null().equals(rows["attempts"] == 0)
    rows = rows.drop_nulls("held")
    mean, lower, upper, attempts = rows.select("mean", "lower", "upper", "attempts").to_numpy().T
    size = mean * (1 - mean) * (2 * REACH / (upper - lower)) ** 2 - 1
    ends = betabinom.ppf([[0.05], [0.95]], attempts, mean * size, (1 - mean) * size)
    assert (ends == rows.select("made_lower", "made_upper").to_numpy().T).all()
    inside = rows["made"].is_between(rows["made_lower"], rows["made_upper"])
    assert (inside == (rows["held"] > 0)).all()


def test_forecasts_that_are_the_true_rates_miss_by_luck_alone():
    rows = forecasts(20_000)
    rows = rows.with_columns(made=np.random.default_rng(1).binomial(rows["attempts"], rows["mean"]))
    expected = miss_by_luck(rows).sum() / rows["attempts"].sum()
    assert rows.select(typical_miss("mean")).item() == pytest.approx(expected, rel=0.02)


def test_narrow_intervals_are_caught():
    assert coverage(forecasts(stated_sd=0.1), ["shot"])["held"].item() < 0.83


def test_calibration_shows_a_forecast_that_runs_high():
    rows = forecasts().with_columns(pl.col("mean") + 0.03)
    bins = calibration(rows)
    assert bins["attempts"].to_numpy() == pytest.approx(rows["attempts"].sum() / 10, rel=0.01)
    assert (bins["observed"] - bins["mean"]).to_numpy() == pytest.approx(-0.03, abs=0.012)
    assert bias(rows, ["shot"])["bias"].item() == pytest.approx(-0.03, abs=0.004)
