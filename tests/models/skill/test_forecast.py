from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from tests.models.skill.simulated import (
    BOX,
    COUNTS,
    TRUTH,
    ZONES,
    Truth,
    at_mode,
    held,
    simulate_league,
    unrecorded,
    with_extra_cut,
)

from smallsample.models.skill import estimate_skill, forecast
from smallsample.models.skill.data.horizon import find_horizon
from smallsample.models.skill.data.panel import day_number

pytestmark = pytest.mark.slow

CUT = date(2019, 1, 15)
SUMMER = date(2018, 9, 1)


def forecast_at(tallies, day):
    known = tallies.until(day)
    return forecast(known, at_mode(known), day)


@pytest.mark.parametrize("half", [date(2017, 1, 15), date(2018, 12, 15)])
def test_an_extra_cut_changes_nothing(league, half):
    split = with_extra_cut(league.tallies, half)
    assert split.periods.height == league.tallies.periods.height + 1
    assert_frame_equal(forecast_at(split, CUT), forecast_at(league.tallies, CUT), check_exact=True)


@pytest.mark.parametrize("day", [CUT, SUMMER])
def test_intervals_hold_the_rate_to_come(league, day):
    truth = league.truth.filter(pl.col("date") > day, season="2018-19")
    truth = truth.group_by("player_id", "shot").agg(pl.mean("rate"))
    rows = forecast(league.tallies.until(day), TRUTH.as_fit(league.tallies), day)
    rows = rows.join(truth, on=["player_id", "shot"])
    assert rows.height == truth.height
    assert 0.86 < held(rows, "rate") < 0.94


def debutants(league):
    """Their forecasts before a first game, beside their true skill in it."""
    rookies = league.tallies.players.filter(listed_season=2019)
    truth = league.truth.filter(date=date(2019, 11, 15)).join(rookies, on="player_id", how="semi")
    return forecast_at(league.tallies, date(2019, 9, 1)).join(truth, on=["player_id", "shot"])


def test_it_learns_that_rookies_fall_short():
    usual, short = (
        debutants(simulate_league(500, seasons=5, truth=Truth(effects={"rookie": effect})))
        .filter(shot="free_throw")
        .select(pl.mean("mean", "skill"))
        for effect in (0, -0.3)
    )
    forecast_drop, true_drop = (usual - short).row(0)
    assert forecast_drop == pytest.approx(true_drop, abs=0.015)


def test_college_totals_are_a_prior_that_his_own_shots_outweigh():
    league = simulate_league(500, seasons=5, truth=Truth(slow=0.1, effects={}), college=300)
    without = replace(
        league, tallies=replace(league.tallies, earlier=league.tallies.earlier.clear())
    )
    informed, blind = debutants(league), debutants(without)
    error = (pl.col("mean") - pl.col("skill")).abs().mean()
    assert informed.select(error).item() < 0.8 * blind.select(error).item()
    assert 0.84 < held(informed, "skill") < 0.96

    later = (forecast_at(one.tallies, date(2020, 4, 15)) for one in (league, without))
    ours, theirs = (rows.join(informed, on=["player_id", "shot"], how="semi") for rows in later)
    at_first = (informed["mean"] - blind["mean"]).abs().mean()
    assert (ours["mean"] - theirs["mean"]).abs().mean() < at_first / 2


@pytest.mark.parametrize(
    ("day", "over", "year"),
    [
        (date(2016, 2, 29), False, 2015),
        (date(2016, 4, 15), True, 2016),
        (date(2019, 3, 31), False, 2018),
        (date(2019, 4, 15), True, 2019),
        (date(2022, 9, 1), True, 2022),
        (date(2022, 12, 1), True, 2022),
    ],
)
def test_which_season_is_forecast(league, day, over, year):
    horizon = find_horizon(league.tallies.until(day), day)
    assert (horizon.season_over, horizon.year) == (over, year)
    assert day_number(day) < horizon.first_day < horizon.last_day


def as_season_totals(tallies):
    return replace(
        tallies,
        periods=tallies.periods.group_by("season", "year").agg(
            pl.max("period", "last_game"), pl.min("first_game"), games=0, dated=False
        ),
        shots=tallies.shots.group_by("season", "year", "player_id").agg(
            pl.max("period", "half"), pl.sum("minutes", *COUNTS), games=0
        ),
    )


def without_bios_or_minutes(tallies):
    blank = pl.when(False).then(pl.col("height", "listed_season"))
    return replace(
        tallies,
        players=tallies.players.with_columns(blank),
        shots=tallies.shots.with_columns(minutes=pl.lit(None, pl.Float64)),
    )


def with_a_missing_season(tallies):
    kept = pl.col("year") != 2018
    return replace(tallies, periods=tallies.periods.filter(kept), shots=tallies.shots.filter(kept))


def located(*arguments):
    return simulate_league(*arguments, skills=BOX + ZONES).tallies


ODD_DATA = {
    "no threes": lambda: unrecorded(simulate_league().tallies, ["three"]),
    "no free throws": lambda: unrecorded(simulate_league().tallies, ["free_throw"]),
    "season totals": lambda: as_season_totals(simulate_league().tallies),
    "one season's totals": lambda: as_season_totals(simulate_league(seasons=1).tallies),
    "no bios or minutes": lambda: without_bios_or_minutes(simulate_league().tallies),
    "a missing season": lambda: with_a_missing_season(simulate_league().tallies),
    "one small team": lambda: simulate_league(8, seasons=1, attempts=4).tallies,
    "one fortnight": lambda: simulate_league(8, seasons=1).tallies.until(date(2019, 11, 15)),
    "one player": lambda: located(1, 1),
    "one zone": lambda: unrecorded(located(20, 1), ZONES[1:]),
    "places in one season": lambda: unrecorded(located(40, 3), ZONES, pl.col("year") != 2018),
    "thirty seasons": lambda: simulate_league(200, seasons=30).tallies,
}


@pytest.mark.parametrize("kind", ODD_DATA)
@pytest.mark.filterwarnings("error")
def test_odd_data_gives_sound_estimates(kind):
    tallies = ODD_DATA[kind]()
    skill_fit = at_mode(tallies)
    rows, estimates = forecast(tallies, skill_fit), estimate_skill(tallies, skill_fit)
    assert list(estimates.shots) == tallies.recorded_shots
    assert rows.height == len(estimates.shots) * tallies.players.height
    for table in (rows, estimates.now, estimates.seasons, estimates.career):
        lower, mean, upper = table.select("lower", "mean", "upper").to_numpy().T
        assert ((lower > 0.02) & (lower < mean) & (mean < upper) & (upper < 0.995)).all()
    for shot in estimates.shots:
        made, attempts = tallies.shots.select(f"{shot}_made", f"{shot}_attempts").sum().row(0)
        found = estimates.now.filter(shot=shot)["mean"].mean()
        assert found == pytest.approx(made / attempts, abs=0.04)
