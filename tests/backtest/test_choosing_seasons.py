"""Scores on 2017-18 to 2020-21, where the model is chosen and may be looked at freely."""

from datetime import date

import pytest
from tests.models.skill.simulated import at_mode
from tests.studies.running import bundled

from smallsample.backtest.baselines import tune_baselines
from smallsample.backtest.contest import Contest, make_rounds
from smallsample.backtest.forecasts import contest_forecasts
from smallsample.backtest.scores import coverage, gain
from smallsample.backtest.teams import score_teams, team_entries
from smallsample.models.skill.data.panel import make_panel
from smallsample.models.skill.fitting.fit import modelled_skills

pytestmark = pytest.mark.slow

# Measured by separate code, so they check the contest's rules.
DECAY = {
    "three": 0.90,
    "free_throw": 14.99,
    "two": 3.74,
    "rim": 4.28,
    "paint": 3.00,
    "mid_range": 2.03,
}
AT_LEAST = {
    "three": 1.29,
    "free_throw": 16.0,
    "two": 4.3,
    "rim": 5.0,
    "paint": 3.9,
    "mid_range": 2.65,
}


@pytest.fixture(scope="module")
def tallies():
    return bundled().until(date(2021, 9, 1))


@pytest.fixture(scope="module")
def contest(tallies):
    panel = make_panel(tallies, modelled_skills(tallies))
    return Contest(panel, make_rounds(tallies, range(2017, 2021)))


@pytest.fixture(scope="module")
def forecasts(tallies, contest):
    return contest_forecasts(tallies, contest, tune_baselines(contest), at_mode)


def scores(forecasts, column):
    return dict(gain(forecasts, column, "league_rate", ["shot"]).select("shot", "score").rows())


def test_decay_is_as_strong_as_it_can_be(forecasts):
    assert scores(forecasts, "decay") == pytest.approx(DECAY, abs=0.02)


def test_the_skill_model_keeps_its_lead_and_its_intervals_hold(forecasts):
    found = scores(forecasts, "mean")
    assert [shot for shot, least in AT_LEAST.items() if found[shot] < least] == []
    assert coverage(forecasts, ["shot"])["held"].is_between(0.88, 0.92).all()


def test_teams_threes_beat_padding_and_their_intervals_hold(tallies, contest, forecasts):
    found = score_teams(team_entries(tallies, contest, contest, forecasts))
    ours, theirs = found.filter(cuts="in_season", shot="three").to_dicts()
    assert ours["score"] > max(0.135, 1.5 * ours["rival_score"])
    assert theirs["score"] > -0.02
    assert found.filter(cuts="all")["held"].is_between(0.85, 0.95).all()
