import json
import runpy

import polars as pl
import pytest
from tests.models.teams.simulated import simulate_teams
from tests.studies.running import CHECKOUT

from smallsample.errors import MissingDataError
from smallsample.inference.sampler import Sampler
from smallsample.study import Study


def summary_of(tallies, folder):
    study = Study(tallies, tallies, {}, Sampler(None, seed=1), folder)
    runpy.run_path(CHECKOUT / "analysis/studies/team_luck.py")["run"](study)
    study.finish()
    return json.loads((folder / "summary.json").read_text())


def test_where_there_is_no_defense_it_is_mostly_luck_and_nothing_lasts(tmp_path):
    summary = summary_of(simulate_teams(defence=0).tallies, tmp_path)
    assert summary["share"]["upper"] < 0.5
    assert summary["slope"]["lower"] < 0 < summary["slope"]["upper"]
    assert summary["lowest"]["first_half"] < -0.015
    assert summary["lowest"]["second_half"] == pytest.approx(0, abs=0.008)


def test_where_defense_is_strong_it_is_found(tmp_path):
    league = simulate_teams(defence=0.03)
    summary = summary_of(league.tallies, tmp_path)
    assert summary["share"]["lower"] > 0.5
    assert summary["slope"]["lower"] > 0.4
    rows = league.truth.filter(season="2019", side="against", shot="three").group_by("team")
    truth = rows.agg(true=3 * (pl.sum("deserved") - pl.sum("made")))
    teams = pl.read_csv(tmp_path / "tables/teams.csv").join(truth, on="team")
    assert (
        teams["true"].is_between(teams["luck_points_lower"], teams["luck_points_upper"]).mean()
        > 0.8
    )


def test_a_few_teams_are_not_a_league(tmp_path):
    with pytest.raises(MissingDataError, match="6 teams"):
        summary_of(simulate_teams(teams=3).tallies, tmp_path)
