"""Twos: the sum of their zones where those are known, and otherwise a skill of their own."""

import polars as pl
import pytest
from tests.models.skill.simulated import BOX, TRUTH, ZONES, Truth, held, simulate_league, unrecorded

from smallsample.models.posterior import is_claim
from smallsample.models.skill import estimate_skill
from smallsample.models.skill.fitting.fit import modelled_skills


def now(tallies):
    return estimate_skill(tallies, TRUTH.as_fit(tallies)).now


def beside_truth(league, rows):
    return rows.join(league.truth.filter(date=league.tallies.as_of), on=["player_id", "shot"])


def test_only_the_recorded_shots_are_modelled(located_league):
    tallies = located_league.tallies
    located = modelled_skills(tallies)
    assert located.names == ("three", "free_throw", *ZONES)
    assert set(located.shots) == {*located.names, "two"}
    assert modelled_skills(unrecorded(tallies, ZONES)).names == ("three", "free_throw", "two")
    assert set(now(unrecorded(tallies, ["three", *ZONES]))["shot"]) == {"free_throw", "two"}


def test_twos_are_the_zones_at_his_own_mix(located_league):
    estimates = now(located_league.tallies)
    rows = beside_truth(located_league, estimates)
    for shot in ("two", *ZONES):
        assert 0.84 < held(rows.filter(shot=shot), "skill") < 0.95

    latest = located_league.tallies.shots.filter(year=2019).group_by("player_id")
    shares = latest.agg(pl.sum(f"{zone}_attempts") / pl.sum("two_attempts") for zone in ZONES)
    rates = estimates.pivot("shot", index="player_id", values="mean").join(shares, on="player_id")
    mixed = pl.sum_horizontal(pl.col(zone) * pl.col(f"{zone}_attempts") for zone in ZONES)
    assert rates.select((pl.col("two") - mixed).abs().mean()).item() < 0.005


def test_twos_without_places_still_count(located_league):
    tallies, latest = located_league.tallies, pl.col("year") == 2019

    def error(shots):
        rows = beside_truth(located_league, now(unrecorded(tallies, shots, latest)))
        return (
            rows.filter(shot="two").select((pl.col("mean") - pl.col("skill")).abs().mean()).item()
        )

    assert error([]) < error(ZONES) < 0.8 * error(["two", *ZONES])


def test_a_located_shot_is_not_counted_again_as_a_two(located_league):
    tallies = located_league.tallies
    but_one_row = pl.int_range(pl.len()) > 0
    only_zones, both = now(unrecorded(tallies, ["two"], but_one_row)), now(tallies)
    assert only_zones.filter(shot="rim")["logit_sd"].to_numpy() == pytest.approx(
        both.filter(shot="rim")["logit_sd"].to_numpy()
    )


def test_learning_a_player_s_mix_is_no_change_in_his_twos():
    still = Truth(permanent=0.1, slow=1e-6, form=0, effects={})
    tallies = simulate_league(300, seasons=2, attempts=1, truth=still, skills=ZONES + BOX).tallies
    twos = estimate_skill(tallies, still.as_fit(tallies)).seasons.filter(shot="two")
    assert twos.drop_nulls("p_gain").select(is_claim(pl.col("p_gain")).mean()).item() < 0.02
