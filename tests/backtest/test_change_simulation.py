"""Claims of change, on the attempts of the NBA tallies that come with the project."""

from datetime import date

import numpy as np
import polars as pl
import pytest
from tests.studies.running import bundled

from smallsample.backtest.change_simulation import Simulation, both_models_changes, judge_changes

pytestmark = pytest.mark.slow

LEAGUES = {0.0: 8, 0.02: 50, 0.03: 50}


@pytest.fixture(scope="module")
def verdicts():
    real = bundled().until(date(2024, 1, 15)).last_seasons(4)
    simulation, rng = Simulation(real, ("three", "free_throw")), np.random.default_rng(0)
    changes = pl.concat(
        both_models_changes(simulation.league(drift, rng), rng).with_columns(
            drift=drift, league=league
        )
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
