import numpy as np
import polars as pl
import pytest
from scipy.special import expit

from smallsample.backtest.scores import bias, calibration, coverage, gain
from smallsample.models.skill.logit_normal import describe_rate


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


def test_narrow_intervals_are_caught():
    assert coverage(forecasts(stated_sd=0.1), ["shot"])["held"].item() < 0.83


def test_calibration_shows_a_forecast_that_runs_high():
    rows = forecasts().with_columns(pl.col("mean") + 0.03)
    bins = calibration(rows)
    assert bins["attempts"].to_numpy() == pytest.approx(rows["attempts"].sum() / 10, rel=0.01)
    assert (bins["observed"] - bins["mean"]).to_numpy() == pytest.approx(-0.03, abs=0.012)
    assert bias(rows, ["shot"])["bias"].item() == pytest.approx(-0.03, abs=0.004)
