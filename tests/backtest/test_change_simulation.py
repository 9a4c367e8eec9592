"""Claims of change in the leagues that the skill model's post simulates on real attempts."""

import polars as pl
import pytest


@pytest.fixture(scope="module")
def verdicts(nba_site):
    rows = pl.read_csv(nba_site / "_site/downloads/skill-model/simulation.csv")
    return rows.rows_by_key(["model", "drift"], named=True, unique=True)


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
