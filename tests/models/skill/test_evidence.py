import numpy as np
import polars as pl
import pytest
from scipy.special import expit
from tests.models.skill.by_grid import update_skill
from tests.models.skill.simulated import BOX, RATES, TRUTH

from smallsample.models.skill.estimates.evidence import follow_streak, implications


def test_implied_changes_are_those_of_a_simulated_league(league):
    changes = (
        league.truth.group_by("player_id", "season", "shot")
        .agg(pl.mean("skill"))
        .sort("season")
        .with_columns(pl.col("skill").diff().over("player_id", "shot"))
        .pivot("shot", index=["player_id", "season"], values="skill")
        .select("three", "free_throw")
        .drop_nulls()
        .to_numpy()
    )
    implied = implications(
        [TRUTH.as_fit(league.tallies).population], np.array([RATES[shot] for shot in BOX]), 165
    )
    assert implied["yearly_change"][0] == pytest.approx(changes.std(axis=0), rel=0.08)
    assert implied["link"][0, 0, 1] == pytest.approx(np.corrcoef(changes.T)[0, 1], abs=0.08)


def test_a_streak_is_believed_as_the_exact_update_would():
    logit, sd = -0.6, 0.2
    believed, _ = follow_streak(logit, sd, 0.45 - expit(logit), np.array([100.0]))
    before, after = update_skill(logit, sd, 0, 0)[0], update_skill(logit, sd, 45, 100)[0]
    assert believed[0] == pytest.approx((after - before) / (0.45 - before), abs=0.002)
