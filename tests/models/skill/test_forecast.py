from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from tests.models.skill.simulated import KNOWN, simulate_league, with_extra_cut

from smallsample.models.skill import SkillFit, estimate_skill, forecast
from smallsample.models.skill.fitting import population_at_mode
from smallsample.models.skill.horizon import find_horizon
from smallsample.models.skill.panel import day_number, make_panel

CUT = date(2019, 1, 15)
SUMMER = date(2018, 9, 1)


def forecast_at(tallies, day):
    known = tallies.until(day)
    return forecast(known, SkillFit(None, population_at_mode(known)), day)


@pytest.mark.parametrize("day", [CUT, SUMMER])
def test_later_games_and_later_players_change_nothing(league, day):
    tallies = league.tallies
    later = pl.when(pl.col("period") > day).then(0)
    changed = tallies.shots.with_columns(three_made=later.otherwise("three_made"))
    earlier = tallies.until(day)
    deleted = replace(earlier, players=tallies.players.join(earlier.shots, "player_id", "semi"))
    assert deleted.players.height < tallies.players.height

    expected = forecast_at(tallies, day)
    assert_frame_equal(
        forecast_at(replace(tallies, shots=changed), day), expected, check_exact=True
    )
    still_listed = expected.join(deleted.players, "player_id", "semi", maintain_order="left")
    assert_frame_equal(forecast_at(deleted, day), still_listed, rel_tol=1e-10, abs_tol=0)


@pytest.mark.parametrize("half", [date(2017, 1, 15), date(2018, 12, 15)])
def test_an_extra_cut_changes_nothing(league, half):
    split = with_extra_cut(league.tallies, half)
    assert split.periods.height == league.tallies.periods.height + 1
    assert_frame_equal(forecast_at(split, CUT), forecast_at(league.tallies, CUT), check_exact=True)


@pytest.mark.parametrize("day", [CUT, SUMMER])
def test_intervals_hold_the_rate_to_come(league, day):
    truth = league.truth.filter(pl.col("date") > day, season="2018-19")
    truth = truth.group_by("player_id", "shot").agg(pl.mean("rate"))
    rows = forecast(league.tallies.until(day), KNOWN, day).join(truth, on=["player_id", "shot"])
    assert rows.height == truth.height
    assert 0.86 < rows.select(pl.col("rate").is_between("lower", "upper").mean()).item() < 0.94


def test_it_learns_that_rookies_fall_short(league):
    tallies = league.tallies
    shots = tallies.shots.join(tallies.rookie_years(), on="player_id")
    worse = np.random.default_rng(0).binomial(shots["free_throw_made"], 0.9)
    rookie = pl.when(pl.col("year") == pl.col("rookie_year")).then(pl.Series(worse))
    shots = shots.with_columns(free_throw_made=rookie.otherwise("free_throw_made"))
    debutants = tallies.players.filter(listed_season=2019)

    def debutant_rate(tallies):
        rows = forecast_at(tallies, date(2019, 9, 1)).filter(shot="free_throw")
        return rows.join(debutants, on="player_id")["mean"].mean()

    drop = debutant_rate(tallies) - debutant_rate(replace(tallies, shots=shots))
    assert drop == pytest.approx(0.076, abs=0.025)


@pytest.mark.parametrize(
    ("day", "over", "year"),
    [
        (date(2016, 4, 30), False, 2015),  # One season cannot show how long a season is.
        (date(2016, 9, 1), True, 2016),
        (date(2019, 4, 15), False, 2018),
        (date(2019, 4, 30), True, 2019),
        (date(2022, 9, 1), True, 2022),
    ],
)
def test_which_season_is_forecast(league, day, over, year):
    horizon = find_horizon(make_panel(league.tallies.until(day)).steps, day_number(day))
    assert (horizon.season_over, horizon.year) == (over, year)
    assert horizon.days.min() > day_number(day)


def without(tallies, shot):
    none = {f"{shot}_made": 0, f"{shot}_attempts": 0}
    return replace(tallies, shots=tallies.shots.with_columns(**none))


def as_season_totals(tallies):
    counts = pl.col("games", "minutes", "^.*_(made|attempts)$").sum()
    return replace(
        tallies,
        periods=tallies.periods.group_by("season", "year").agg(
            pl.max("period", "last_game"), pl.min("first_game"), games=0, dated=False
        ),
        shots=tallies.shots.group_by("season", "year", "player_id").agg(
            pl.max("period", "half"), counts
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


ODD_DATA = {
    "no threes": lambda: without(simulate_league().tallies, "three"),
    "no free throws": lambda: without(simulate_league().tallies, "free_throw"),
    "season totals": lambda: as_season_totals(simulate_league().tallies),
    "one season's totals": lambda: as_season_totals(simulate_league(seasons=1).tallies),
    "no bios or minutes": lambda: without_bios_or_minutes(simulate_league().tallies),
    "a missing season": lambda: with_a_missing_season(simulate_league().tallies),
    "one small team": lambda: simulate_league(8, seasons=1, attempts=4).tallies,
    "one fortnight": lambda: simulate_league(8, seasons=1).tallies.until(date(2019, 11, 15)),
    "one player": lambda: simulate_league(1, seasons=1).tallies,
    "thirty seasons": lambda: simulate_league(200, seasons=30).tallies,
}


@pytest.mark.parametrize("kind", ODD_DATA)
@pytest.mark.filterwarnings("error")
def test_odd_data_gives_sound_estimates(kind):
    tallies = ODD_DATA[kind]()
    skill_fit = SkillFit(None, population_at_mode(tallies))
    rows, estimates = forecast(tallies, skill_fit), estimate_skill(tallies, skill_fit)
    assert rows.height == 2 * tallies.players.height
    for table in (rows, estimates.now, estimates.seasons, estimates.career):
        lower, mean, upper = table.select("lower", "mean", "upper").to_numpy().T
        assert ((lower > 0.02) & (lower < mean) & (mean < upper) & (upper < 0.995)).all()
    for shot in estimates.newcomer:
        made, attempts = tallies.shots.select(f"{shot}_made", f"{shot}_attempts").sum().row(0)
        found = estimates.now.filter(shot=shot)
        if attempts:
            assert found["mean"].mean() == pytest.approx(made / attempts, abs=0.04)
        else:
            assert (found["upper"] - found["lower"]).min() > 0.2
