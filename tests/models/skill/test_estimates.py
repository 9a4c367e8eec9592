from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from scipy.special import expit, log_expit, softmax
from tests.models.skill.exact import career_covariance
from tests.models.skill.simulated import KNOWN, TRUTH, simulate_league

from smallsample.models.skill import SkillFit, estimate_skill
from smallsample.models.skill.fitting import population_at_mode
from smallsample.models.skill.panel import day_number, make_panel
from smallsample.models.skill.smoothing import smooth
from smallsample.models.skill.tracking import track


@pytest.fixture(scope="module")
def estimates(league):
    return estimate_skill(league.tallies, KNOWN)


def held(rows, truth="rate", lower="lower", upper="upper"):
    return rows.select(pl.col(truth).is_between(lower, upper).mean()).item()


def test_intervals_for_now_hold_the_truth(league, estimates):
    latest = league.truth.filter(date=league.tallies.as_of)
    assert 0.87 < held(estimates.now.join(latest, on=["player_id", "shot"])) < 0.93


def test_intervals_through_the_career_hold_the_truth(league, estimates):
    rows = estimates.career.join(league.truth, on=["player_id", "season", "date", "shot"])
    assert rows.height == league.truth.height
    assert 0.88 < held(rows) < 0.92


def test_seasons_and_changes_hold_the_truth(league, estimates):
    truth = (
        league.truth.group_by("player_id", "season", "shot")
        .agg(pl.mean("rate"))
        .sort("season")
        .with_columns(true_change=pl.col("rate").diff().over("player_id", "shot"))
    )
    rows = estimates.seasons.join(truth, on=["player_id", "season", "shot"])
    assert 0.88 < held(rows) < 0.93
    assert rows["change"].is_null().equals(rows["true_change"].is_null())
    rows = rows.drop_nulls("change")
    assert 0.88 < held(rows, "true_change", "change_lower", "change_upper") < 0.93
    sure = rows.filter(pl.col("p_gain") > 0.8)
    assert (sure["true_change"] > 0).mean() == pytest.approx(sure["p_gain"].mean(), abs=0.04)


def test_filter_and_smoother_agree_with_importance_sampling():
    tallies = simulate_league(12, seasons=2, attempts=2).tallies
    panel = make_panel(tallies)
    tracking = track(panel, TRUTH, day_number(tallies.as_of))
    smoothed, steps, rng = smooth(tracking), panel.steps, np.random.default_rng(0)
    for player in np.unique(panel.player)[:4]:
        rows = np.flatnonzero(panel.player == player)
        step = panel.step[rows]
        covariance = career_covariance(TRUTH, steps.day[step], steps.years[steps.season[step]])
        own = rng.normal(size=(100_000, len(covariance))) @ np.linalg.cholesky(covariance).T
        logits = own + (tracking.league.by_step[step] + tracking.expected[player]).ravel()
        made, missed = panel.made[rows].ravel(), (panel.attempts - panel.made)[rows].ravel()
        weights = softmax(log_expit(logits) @ made + log_expit(-logits) @ missed)
        mean = weights @ logits
        sd = np.sqrt(weights @ (logits - mean) ** 2)

        ours = (smoothed.mean[rows] + tracking.league.by_step[step]).ravel()
        assert expit(ours) == pytest.approx(expit(mean), abs=0.002)
        assert np.sqrt(smoothed.variance[rows]).ravel() == pytest.approx(sd, rel=0.04)
        last, variance = tracking.filtered.later(
            rows[-1:], tracking.filtered.clock[rows[-1:], None]
        )
        assert last[0] + tracking.expected[player] == pytest.approx(smoothed.mean[rows[-1]])
        assert variance[0] == pytest.approx(smoothed.variance[rows[-1]])


def veteran(tallies):
    return tallies.shots["player_id"].mode().min()


def edited(tallies, player_id, **columns):
    his = pl.col("player_id") == player_id
    changes = (pl.when(his).then(new).otherwise(name).alias(name) for name, new in columns.items())
    return estimate_skill(replace(tallies, shots=tallies.shots.with_columns(changes)), KNOWN)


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
    returned = estimate_skill(replace(tallies, shots=tallies.shots.filter(~away)), KNOWN)
    his = {"player_id": player_id, "shot": "three"}
    assert returned.seasons.filter(**his)["previous_season"].to_list() == [
        None,
        "2015-16",
        "2016-17",
    ]
    wide, narrow = (found.now.filter(**his)["logit_sd"].item() for found in (returned, estimates))
    assert wide > 1.2 * narrow


def test_the_retired_are_estimated_at_their_last_game(league, estimates):
    retired = ~pl.col("player_id").is_in(league.tallies.active_players())
    last = estimates.career.filter(retired).group_by("player_id", "shot").last()
    rows = last.join(estimates.now, on=["player_id", "shot"])
    assert rows.height > 20
    assert rows["mean"].to_numpy() == pytest.approx(rows["mean_right"].to_numpy())


def test_a_newcomer_is_any_player_of_the_league(league):
    estimates = estimate_skill(league.tallies, SkillFit(None, population_at_mode(league.tallies)))
    for shot, (mean, sd) in estimates.newcomer.items():
        rates = league.truth.filter(shot=shot)["rate"].to_numpy()
        logits = np.log(rates / (1 - rates))
        assert (mean, sd) == pytest.approx((logits.mean(), logits.std()), abs=0.04)
