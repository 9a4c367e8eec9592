from datetime import date, timedelta

import polars as pl
import pytest
from tests.sources.data_folder import DataFolder

from smallsample.tallies.season_end import season_is_over, usual_season


def games(first, count, every=7):
    return [first + timedelta(every * game) for game in range(count)]


def played(folder, days, **options):
    """A coach's table of the days on which each team played."""
    rows = [(team, team, day, 1, 2) for team, own in days.items() for day in own]
    table = pl.DataFrame(rows, ["player", "team", "date", "ftm", "fta"], orient="row")
    return DataFolder(folder).add(table, **options).tallies


def over(tallies):
    return season_is_over(tallies, tallies.as_of)


@pytest.mark.parametrize("last_season", [date(2024, 10, 20), date(2025, 2, 20)])
def test_more_games_than_last_season_do_not_end_this_one_in_november(tmp_path, last_season):
    days = games(last_season, 5) + games(date(2025, 10, 18), 6)
    assert not over(played(tmp_path, {"Owls": days}))


def test_a_club_s_season_ends_when_its_earlier_ones_did(tmp_path):
    days = games(date(2024, 10, 5), 22) + games(date(2025, 10, 4), 22)
    tallies = played(tmp_path, {"Owls": days})
    assert abs(usual_season(tallies).closing(2025) - date(2026, 3, 1)) <= timedelta(1)
    assert (over(tallies.until(date(2026, 2, 15))), over(tallies)) == (False, True)


def test_a_first_season_is_over_when_it_reaches_the_spring_or_after_a_long_break(tmp_path):
    tallies = played(tmp_path, {"Owls": games(date(2024, 10, 5), 27)})
    winter = tallies.until(date(2025, 2, 28))
    assert (over(winter), over(tallies)) == (False, True)
    assert season_is_over(winter, date(2025, 5, 1))


def test_a_known_league_s_only_season_is_over_once_its_teams_draw_level(tmp_path):
    days = games(date(2024, 5, 14), 40, every=3)
    teams = {"Aces": days, "Sky": days, "Sun": days}
    assert over(played(tmp_path / "level", teams, league="WNBA"))
    assert not over(played(tmp_path / "to play", teams | {"Sun": days[:-1]}, league="WNBA"))
    assert not over(played(tmp_path / "summer", teams, league="WNBA").until(date(2024, 7, 31)))
