from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from scipy.special import logit
from tests.models.skill.simulated import TRUTH, Truth, at_mode, held, simulate_league

from smallsample.models.skill import estimate_skill, forecast


def with_truth(tallies):
    return estimate_skill(tallies, TRUTH.as_fit(tallies))


@pytest.fixture(scope="module")
def estimates(league):
    return with_truth(league.tallies)


def test_intervals_for_now_hold_the_truth(league, estimates):
    latest = league.truth.filter(date=league.tallies.as_of)
    assert 0.87 < held(estimates.now.join(latest, on=["player_id", "shot"]), "skill") < 0.93


def test_intervals_through_the_career_hold_the_truth(league, estimates):
    rows = estimates.career.join(league.truth, on=["player_id", "season", "date", "shot"])
    assert rows.height == league.truth.height
    assert 0.88 < held(rows, "skill") < 0.92


def test_seasons_and_changes_hold_the_truth(league, estimates):
    truth = (
        league.truth.group_by("player_id", "season", "shot")
        .agg(pl.mean("skill"))
        .sort("season")
        .with_columns(true_change=pl.col("skill").diff().over("player_id", "shot"))
    )
    rows = estimates.seasons.join(truth, on=["player_id", "season", "shot"])
    assert 0.88 < held(rows, "skill") < 0.93
    assert rows["change"].is_null().equals(rows["true_change"].is_null())
    rows = rows.drop_nulls("change")
    assert 0.88 < held(rows, "true_change", "change_lower", "change_upper") < 0.93
    sure = rows.filter(pl.col("p_gain") > 0.8)
    assert (sure["true_change"] > 0).mean() == pytest.approx(sure["p_gain"].mean(), abs=0.04)


def test_the_usual_change_is_what_a_second_season_brings():
    truth = Truth(effects={"rookie": -0.2})
    tallies = simulate_league(60, truth=truth).tallies
    rows = (
        estimate_skill(tallies, truth.as_fit(tallies))
        .seasons.filter(shot="three")
        .drop_nulls("change")
        .join(tallies.rookie_years(), on="player_id")
    )
    second = pl.col("previous_season").str.head(4).cast(int) == pl.col("rookie_year")
    assert rows.filter(second)["usual_change"].mean() == pytest.approx(0.2 * 0.36 * 0.64, rel=0.1)
    assert rows.filter(~second)["usual_change"].abs().max() < 1e-9


def test_uncertain_parameters_widen_every_interval_and_move_no_middle():
    tallies = simulate_league(12, seasons=2, attempts=4).tallies
    unsure = at_mode(tallies)

    def tables(skill_fit):
        found = estimate_skill(tallies, skill_fit)
        changes = found.seasons.select(lower="change_lower", upper="change_upper").drop_nulls()
        return [found.now, found.seasons, found.career, changes, forecast(tallies, skill_fit)]

    for wide, narrow in zip(tables(unsure), tables(replace(unsure, draws=())), strict=True):
        assert (wide["lower"] < narrow["lower"]).all()
        assert (wide["upper"] > narrow["upper"]).all()
        if "logit_mean" in wide.columns:
            assert wide["logit_mean"].equals(narrow["logit_mean"])


def veteran(tallies):
    return tallies.shots["player_id"].mode().min()


def edited(tallies, player_id, **columns):
    his = pl.col("player_id") == player_id
    changes = (pl.when(his).then(new).otherwise(name).alias(name) for name, new in columns.items())
    return with_truth(replace(tallies, shots=tallies.shots.with_columns(changes)))


def test_with_no_threes_his_estimate_is_prior_moved_by_his_free_throws(league, estimates):
    player_id = veteran(league.tallies)
    poor, good = (
        edited(
            league.tallies,
            player_id,
            three_made=0,
            three_attempts=0,
            free_throw_made=made,
            free_throw_attempts=20,
        )
        .now.filter(player_id=player_id, shot="three")
        .row(0, named=True)
        for made in (11, 18)
    )
    assert good["mean"] > poor["mean"] + 0.03
    assert good["prior_share"] == pytest.approx(1)
    assert estimates.now.filter(player_id=player_id, shot="three")["prior_share"].item() < 0.3


def test_years_away_widen_the_estimate_and_change_spans_them(league, estimates):
    tallies, player_id = league.tallies, veteran(league.tallies)
    away = (pl.col("player_id") == player_id) & pl.col("period").is_between(
        date(2017, 8, 1), tallies.as_of, closed="left"
    )
    returned = with_truth(replace(tallies, shots=tallies.shots.filter(~away)))
    his = {"player_id": player_id, "shot": "three"}
    before = returned.seasons.filter(**his)["previous_season"].to_list()
    assert before == [None, "2015-16", "2016-17"]
    wide, narrow = (found.now.filter(**his)["logit_sd"].item() for found in (returned, estimates))
    assert wide > 1.2 * narrow


def test_the_retired_are_estimated_at_their_last_game(league, estimates):
    retired = ~pl.col("player_id").is_in(league.tallies.active_players())
    last = estimates.career.filter(retired).group_by("player_id", "shot").last()
    rows = last.join(estimates.now, on=["player_id", "shot"])
    assert rows.height > 20
    assert rows["mean"].to_numpy() == pytest.approx(rows["mean_right"].to_numpy())


def test_a_newcomer_is_any_player_of_the_league(league, estimates):
    for shot, found in estimates.newcomer.items():
        logits = logit(league.truth.filter(shot=shot)["skill"].to_numpy())
        assert found == pytest.approx((logits.mean(), logits.std()), abs=0.04)


def test_the_playoffs_lower_rates_are_not_taken_for_a_loss_of_skill():
    hard = Truth(effects={"playoffs": -0.4})
    league = simulate_league(400, seasons=3, truth=hard)
    estimates = estimate_skill(league.tallies, at_mode(league.tallies))
    assert set(estimates.career["date"]) == set(league.truth["date"])
    latest = league.truth.filter(date=date(2020, 4, 15))
    rows = estimates.now.join(latest, on=["player_id", "shot"])
    assert (rows["mean"] - rows["skill"]).mean() == pytest.approx(0, abs=0.004)


def test_earlier_share_is_how_far_better_earlier_rates_would_move_him():
    tallies = simulate_league(200, seasons=2, attempts=3, college=1000).tallies
    tallies = replace(tallies, earlier=tallies.earlier.head(150))
    fit, his = at_mode(tallies), pl.col("player_id") == tallies.earlier["player_id"][0]
    rise, made = 0.3, pl.col("three_made", "free_throw_made")
    better = (1000 / (1 + (1000 / made - 1) * np.exp(-rise))).round().cast(pl.Int64).name.keep()
    raised = tallies.earlier.with_columns(pl.when(his).then(better).otherwise(made))
    before, after = (
        estimate_skill(one, fit).now for one in (tallies, replace(tallies, earlier=raised))
    )
    moved = (after.filter(his)["logit_mean"] - before.filter(his)["logit_mean"]) / rise
    assert before.filter(his)["earlier_share"].to_list() == pytest.approx(moved.to_list(), rel=0.15)
    assert moved.min() > 0.1
    assert before.join(tallies.earlier, on="player_id", how="anti")["earlier_share"].max() == 0
