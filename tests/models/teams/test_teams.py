from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from tests.models.skill.simulated import at_mode, held
from tests.models.teams.simulated import simulate_teams

from smallsample.errors import MissingDataError
from smallsample.models.skill import estimate_skill, forecast
from smallsample.models.teams import lasting_share, team_forecasts, team_seasons
from smallsample.tallies import Phase
from smallsample.tallies.tables import COUNTS

CUT = date(2019, 6, 30)
KEYS = ["team", "season", "side", "shot"]


@pytest.fixture(scope="module")
def league():
    return simulate_teams(teams=80, seasons=3)


@pytest.fixture(scope="module")
def skill_fit(league):
    return at_mode(league.tallies)


@pytest.fixture(scope="module")
def estimates(league, skill_fit):
    return estimate_skill(league.tallies, skill_fit)


@pytest.fixture(scope="module")
def players(league, skill_fit):
    return forecast(league.tallies.until(CUT), skill_fit, CUT)


def test_the_intervals_of_luck_hold_the_true_luck_by_shot_and_in_sum(league, estimates):
    worth = pl.when(shot="three").then(3).otherwise(1) * pl.when(side="for").then(1).otherwise(-1)
    luck = league.truth.with_columns(true=worth * (pl.col("made") - pl.col("deserved")))
    sides = luck.with_columns(shot=pl.lit("all"))
    truth = pl.concat([luck, sides, sides.with_columns(side=pl.lit("both"))])
    rows = team_seasons(league.tallies, estimates).join(
        truth.group_by(KEYS).agg(pl.sum("true")), on=KEYS
    )
    assert rows.height == 80 * 3 * 7
    for group in rows.partition_by("side", "shot"):
        assert held(group, "true", "luck_points_lower", "luck_points_upper") > 0.84
    both = rows.filter(side="both")
    assert held(both, "true", "luck_points_lower", "luck_points_upper") < 0.97
    assert both.select(pl.cov("true", "luck_points") / pl.var("luck_points")).item() == (
        pytest.approx(1, abs=0.1)
    )


def test_a_slump_of_the_whole_league_is_no_team_s_bad_luck(league, estimates):
    higher = estimates.seasons.with_columns(pl.col("mean", "lower", "upper") + 0.02)
    rows = team_seasons(league.tallies, replace(estimates, seasons=higher))
    assert rows.filter(side="for", shot="all")["luck_points"].sum() == pytest.approx(0, abs=1e-6)


def test_forecasts_hold_what_is_then_shot_and_the_true_rate(league, players):
    rest = league.truth.filter(pl.col("period") > CUT).group_by("team", "side", "shot")
    rates = rest.agg(pl.sum("made", "deserved") / pl.sum("attempts"), pl.sum("attempts"))
    rows = team_forecasts(league.tallies.until(CUT), players).join(rates, ["team", "side", "shot"])
    assert rows.height == 80 * 4
    assert held(rows, "made") == pytest.approx(0.9, abs=0.05)
    assert held(rows, "deserved", "skill_lower", "skill_upper") > 0.85
    assert (rows["expected_attempts"] / rows["attempts"]).median() == pytest.approx(1, abs=0.05)


def test_a_traded_player_counts_for_his_new_team_alone(league, players):
    known, star = league.tallies.until(CUT), pl.col("player_id") == "p0000"
    moved = pl.when(star, period=CUT).then(pl.lit("T01")).otherwise("team").alias("team")
    traded = replace(known, shots=known.shots.with_columns(moved))
    better = players.with_columns(pl.col("mean") + 0.2 * star)
    before, after = (team_forecasts(traded, one) for one in (players, better))
    changed = after.filter(after["mean"] - before["mean"] > 1e-9)
    assert changed.select("team", "side").unique().rows() == [("T01", "for")]


def test_a_team_alone_has_its_players_forecast_and_no_gap(league, estimates, players):
    known = league.tallies.until(CUT)
    alone = replace(
        known, shots=known.shots.filter(team="T00"), teams=known.teams.filter(team="T00")
    )
    rows = team_forecasts(alone, players.with_columns(mean=0.4))
    assert rows["side"].to_list() == ["for", "for"]
    assert rows["mean"].to_list() == pytest.approx([0.4, 0.4])
    assert set(team_seasons(alone, estimates)["side"]) == {"for"}
    assert lasting_share(alone).is_empty()


def test_opponents_that_are_unknown_for_part_of_a_season_are_left_out(league, estimates, players):
    known = league.tallies.until(CUT)
    unknown = (pl.col("side") == "against") & (pl.col("team") == "T00") & (pl.col("period") == CUT)
    holed = replace(known, teams=known.teams.with_columns(pl.when(~unknown).then(pl.col(COUNTS))))
    seasons = team_seasons(holed, estimates).filter(team="T00")
    assert set(seasons.filter(season="2019")["side"]) == {"for"}
    assert set(seasons.filter(season="2018")["side"]) == {"for", "against", "both"}
    assert set(team_forecasts(holed, players).filter(team="T00")["side"]) == {"for"}


def test_without_teams_there_is_nothing_to_say(league, estimates, players):
    nameless = replace(league.tallies, teams=Phase().teams)
    for table, given in (
        (team_seasons, [estimates]),
        (team_forecasts, [players]),
        (lasting_share, []),
    ):
        with pytest.raises(MissingDataError, match="no team"):
            table(nameless, *given)
