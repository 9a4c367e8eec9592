"""Claims of change, on the attempts of the NBA tallies that come with the project."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from smallsample.backtest.change_simulation import judge_changes, simulate_changes
from smallsample.models.skill import SkillFit, estimate_skill
from smallsample.models.skill.fitting import population_at_mode
from smallsample.tallies import load_tallies

LEAGUES = {0.0: 8, 0.02: 50, 0.03: 12}


@pytest.fixture(scope="module")
def verdicts():
    tallies = load_tallies(Path(__file__).parents[2] / "data").until(date(2024, 1, 15))
    rates = estimate_skill(tallies, SkillFit(None, population_at_mode(tallies))).now
    recent = pl.col("year") >= 2020
    real = replace(
        tallies, periods=tallies.periods.filter(recent), shots=tallies.shots.filter(recent)
    )
    rng = np.random.default_rng(0)
    changes = pl.concat(
        simulate_changes(real, rates, drift, rng).with_columns(drift=drift, league=league)
        for drift, leagues in LEAGUES.items()
        for league in range(leagues)
    )
    return {(row["model"], row["drift"]): row for row in judge_changes(changes).to_dicts()}


def test_where_nobody_changes_only_the_old_model_finds_change(verdicts):
    assert verdicts["skill", 0]["claims"] < 0.5
    assert verdicts["two_seasons", 0]["claims"] > 3


@pytest.mark.parametrize("drift", [0.02, 0.03])
def test_changes_have_the_right_size_and_claims_the_stated_odds(verdicts, drift):
    verdict = verdicts["skill", drift]
    assert 0.8 < verdict["slope"] < 1.2
    assert verdict["right"] == pytest.approx(verdict["stated"], abs=0.05)


def test_large_changes_are_found(verdicts):
    assert verdicts["skill", 0.03]["claims"] >= 3
