from dataclasses import replace

import polars as pl
import pytest
from tests.models.teams.simulated import simulate_teams
from tests.studies.running import bundled, front_matter

from smallsample.backtest.contest import make_rounds
from smallsample.backtest.seasons import contest_seasons
from smallsample.errors import MissingDataError


def test_the_nba_has_its_five_test_seasons_and_five_cuts_in_each():
    front = front_matter("backtest")
    tallies, most = bundled().until(front["as-of"]), front["parameters"]
    chosen = contest_seasons(tallies, most["test_seasons"], most["tuning_seasons"])
    assert (chosen.tuned, chosen.tested) == (list(range(2017, 2021)), list(range(2021, 2026)))
    inside = [one.cut for one in make_rounds(tallies, chosen.tested) if not one.before_season]
    assert [(day.month, day.day) for day in inside] == [(11, 15), (12, 15), (1, 15), (2, 15)] * 5


@pytest.mark.parametrize(
    ("seasons", "tuned", "tested"), [(3, [2018], [2019]), (5, [2016, 2017], [2018, 2019])]
)
def test_a_shorter_history_is_split_between_tuning_and_testing(seasons, tuned, tested):
    chosen = contest_seasons(simulate_teams(8, seasons).tallies, 5, 4)
    assert (chosen.tuned, chosen.tested) == (tuned, tested)


def test_only_the_seasons_since_a_break_count():
    tallies = simulate_teams(8, seasons=6).tallies
    broken = replace(tallies, **tallies.regular.filter(pl.col("year") != 2016).frames())
    assert contest_seasons(broken, 5, 4).tested == [2019]


@pytest.mark.parametrize(("teams", "seasons"), [(8, 2), (1, 5)])
def test_two_seasons_or_one_team_cannot_carry_a_contest(teams, seasons):
    with pytest.raises(MissingDataError, match="3 dated seasons"):
        contest_seasons(simulate_teams(teams, seasons).tallies, 5, 4)
