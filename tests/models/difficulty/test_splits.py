from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.special import logit
from tests.models.difficulty.simulated import average, held, simulate

from smallsample.errors import MissingDataError
from smallsample.models.difficulty import fit_difficulty, three_splits
from smallsample.models.skill import Estimates
from smallsample.models.skill.filter.logit_normal import describe_rate

KEYS = ["player_id", "season"]
SKILL_SD = 0.06


def skills_of(league):
    """Estimates of three-point skill that are as far from the truth as they say."""
    threes = league.truth.filter(pl.col("zone").str.ends_with("three"))
    rows = threes.group_by(KEYS, maintain_order=True).agg(average("rate"))
    centre = np.random.default_rng(1).normal(logit(rows["rate"].to_numpy()), SKILL_SD)
    rates = describe_rate(centre, np.full(len(rows), SKILL_SD**2))
    seasons = rows.select(*KEYS, shot=pl.lit("three"), **rates)
    return Estimates(("three",), pl.DataFrame(), seasons, pl.DataFrame(), {}, True)


def split(league, located=True):
    threes = pl.DataFrame({"three_attempts": [1]})
    tallies = replace(league.tallies, shots=threes, places=league.tallies.places.filter(located))
    return three_splits(tallies, skills_of(league), fit_difficulty(tallies))


def with_truth(league, splits):
    truth = league.truth.group_by(*KEYS, shot="zone").agg(pl.sum("attempts"), truth=average("rate"))
    return splits.join(truth, on=[*KEYS, "shot"]).filter(pl.col("attempts") >= 10)


@pytest.mark.parametrize("corner_sd", [0, 0.25])
def test_splits_are_honest_whether_or_not_there_are_corner_specialists(corner_sd):
    league = simulate(corner_sd=corner_sd, place_sd=0)
    rows = with_truth(league, split(league))
    for side in rows.partition_by("shot"):
        assert 0.86 < held(side, "") < 0.96


def test_the_two_sides_average_to_his_skill():
    league = simulate(players=60)
    rows = with_truth(league, split(league)).group_by(KEYS).agg(average("mean"), pl.sum("attempts"))
    busy = rows.filter(pl.col("attempts") > 150).join(skills_of(league).seasons, on=KEYS)
    assert busy["mean"].to_numpy() == pytest.approx(busy["mean_right"], abs=0.003)


def test_a_season_without_locations_still_has_both_sides():
    league = simulate(players=60)
    splits = split(league, pl.col("season") != "2001")
    assert splits.height == 2 * skills_of(league).seasons.height
    sides = splits.filter(season="2001").pivot("shot", index="player_id", values="mean")
    assert (sides["corner_three"] > sides["above_break_three"]).all()


def test_a_league_without_corner_threes_is_refused():
    with pytest.raises(MissingDataError, match="corners"):
        split(simulate(players=20), ~pl.col("place").str.starts_with("c"))
