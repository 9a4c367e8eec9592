from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from tests.backtest.test_contest import contest_of
from tests.models.skill.simulated import at_mode
from tests.models.teams.simulated import simulate_teams

from smallsample.backtest.baselines import tune_baselines
from smallsample.backtest.contest import make_rounds
from smallsample.backtest.forecasts import contest_forecasts
from smallsample.backtest.teams import score_teams, team_entries
from smallsample.models.skill import forecast
from smallsample.models.teams import team_forecasts

CUT = date(2019, 7, 15)


def entries_of(tallies):
    trial, contest = (contest_of(tallies, make_rounds(tallies, [year])) for year in (2018, 2019))
    players = contest_forecasts(tallies, contest, tune_baselines(trial), at_mode)
    return team_entries(tallies, contest, trial, players)


@pytest.fixture(scope="module")
def league():
    return simulate_teams(teams=20, seasons=3)


@pytest.fixture(scope="module")
def entries(league):
    return entries_of(league.tallies)


def test_each_cut_of_a_summer_has_what_was_then_shot(league, entries):
    assert entries["as_of"].unique().to_list() == [date(2019, 5, 15), date(2019, 6, 15), CUT]
    keys = ["team", "side", "shot"]
    rest = (
        league.truth.filter(pl.col("period") > CUT).group_by(keys).agg(pl.sum("made", "attempts"))
    )
    assert_frame_equal(entries.filter(as_of=CUT).select(rest.columns), rest, check_row_order=False)


def test_teams_are_forecast_better_than_by_their_raw_rate(entries):
    scores = score_teams(entries).filter(cuts="in_season")
    assert (scores["score"] > scores["raw_score"]).all()
    assert scores["held"].mean() == pytest.approx(0.9, abs=0.06)


def test_a_team_s_forecast_does_not_know_who_will_stop_playing(league, entries):
    tallies, known = league.tallies, league.tallies.until(CUT)
    gone = (pl.col("period") > CUT) & pl.col("player_id").str.ends_with("0")
    found = entries_of(replace(tallies, shots=tallies.shots.remove(gone))).filter(as_of=CUT)
    expected = team_forecasts(known, forecast(known, at_mode(known), CUT))
    assert_frame_equal(found.select(expected.columns), expected)
