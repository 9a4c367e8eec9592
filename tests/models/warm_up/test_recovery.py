from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from tests.models.warm_up.simulated import Truth, simulate
from tests.studies.running import bundled

from smallsample.errors import MissingDataError
from smallsample.inference.sampler import Sampler
from smallsample.models.warm_up import fit_warm_up, player_warm_ups
from smallsample.models.warm_up.fitting import training_tallies

TRUTH = Truth(
    warm_up=0.3,
    rookie=0.2,
    player_sd=0.2,
    season_step=0.05,
    third=0.15,
    and_one=0.1,
    technical=-0.2,
)


def fitted(tallies):
    return fit_warm_up(tallies, Sampler(None, seed=1))


def assert_recovers(draws, truth, sharper_than):
    assert draws.std() < sharper_than
    assert abs(draws.mean() - truth) < 3 * draws.std()


@pytest.fixture(scope="module")
def league():
    tallies, gains = simulate(TRUTH, players=700, seasons=5, trips=100)
    return tallies, gains, fitted(tallies)


def test_population_parameters_are_recovered(league):
    _, _, warm_up = league
    draws = warm_up.fit.draws
    rookie_code = warm_up.data.splits.design[:, -2].min()
    assert_recovers(draws("warm_up") + rookie_code * draws("rookie"), TRUTH.warm_up, 0.015)
    assert_recovers(draws("rookie"), TRUTH.rookie, 0.03)
    assert_recovers(draws("skill"), 0, 0.03)
    assert_recovers(draws("player_sd"), TRUTH.player_sd, 0.02)
    assert_recovers(
        draws("by_season")[:, 4] - draws("by_season")[:, 0], 4 * TRUTH.season_step, 0.04
    )
    assert_recovers(warm_up.shift("third_of_three"), TRUTH.third, 0.03)
    assert_recovers(warm_up.shift("and_one"), TRUTH.and_one, 0.02)
    assert_recovers(warm_up.shift("technical"), TRUTH.technical, 0.02)


def test_with_no_hot_hand_none_is_found_though_the_raw_rates_show_one(league):
    tallies, _, warm_up = league
    count = dict(tallies.trips.group_by("pattern").agg(pl.sum("trips")).rows())
    assert np.log(count["11"] * count["00"] / count["10"] / count["01"]) > 0.2
    assert_recovers(warm_up.shift("hot_hand"), 0, 0.015)


def test_players_intervals_hold_their_true_gains_and_beat_raw_rates(league):
    tallies, gains, warm_up = league
    careers = player_warm_ups(tallies, warm_up).filter(
        pl.col("season").is_null(), pl.col("trips") > 0
    )
    true = pl.col("player_id").replace_strict(gains)
    raw = (pl.col("second_made") - pl.col("first_made")) / pl.col("trips")
    held, error, raw_error, stated, real = careers.select(
        held=true.is_between("gain_lower", "gain_upper").mean(),
        error=(pl.col("gain") - true).abs().mean(),
        raw_error=(raw - true).abs().mean(),
        stated=pl.mean("p_gain"),
        real=(true > 0).mean(),
    ).row(0)
    assert 0.86 < held < 0.95
    assert error < 0.7 * raw_error
    assert stated == pytest.approx(real, abs=0.03)


@pytest.fixture(scope="module")
def small_league():
    tallies, _ = simulate(Truth(hot_hand=0.3), players=400, seasons=3, trips=80)
    return tallies, fitted(tallies)


def test_a_simulated_hot_hand_is_found(small_league):
    assert_recovers(small_league[1].shift("hot_hand"), 0.3, 0.03)


@pytest.mark.parametrize("patterns", [["11", "10", "01", "00", "1", "0"], ["11"]])
def test_one_small_team_passes_the_gate_and_everyone_gets_a_row(patterns):
    tallies, _ = simulate(Truth(), players=10, seasons=1, trips=8)
    kept = pl.col("pattern").is_in(patterns) & (pl.col("player_id") != "p0003")
    tallies = replace(tallies, trips=tallies.trips.filter(kept))
    rows = player_warm_ups(tallies, fitted(tallies))
    assert rows["season"].to_list() == [None, "2000"] * 10
    assert rows.filter(player_id="p0003")["trips"].to_list() == [0, 0]
    assert rows.select(pl.col("gain").is_between("gain_lower", "gain_upper").all()).item()
    assert rows["p_gain"].is_between(0.02, 0.98).all()


def test_without_two_shot_trips_there_is_nothing_to_fit():
    tallies, _ = simulate(Truth(), players=10, seasons=1, trips=8)
    with pytest.raises(MissingDataError, match="two-shot trips"):
        fitted(replace(tallies, trips=tallies.trips.filter(pattern="1")))


def test_new_days_of_a_season_refit_nothing():
    november = bundled().last_seasons(3).until(date(2025, 11, 15))
    finished = training_tallies(november)
    assert finished.digest() == training_tallies(november.until(date(2025, 10, 31))).digest()
    assert finished.season == "2024-25"
    assert training_tallies(bundled()) is bundled()


def test_a_season_that_was_not_fitted_gets_the_gains_of_a_fit_with_it(small_league):
    tallies, warm_up = small_league
    finished = fitted(tallies.before_season(tallies.periods["year"].max()))
    ours, refitted = (player_warm_ups(tallies, fit) for fit in (finished, warm_up))
    assert ours["season"].equals(refitted["season"])
    width = refitted["gain_upper"] - refitted["gain_lower"]
    assert ((ours["gain"] - refitted["gain"]).abs() < width / 3).all()
