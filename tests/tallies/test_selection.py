from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from tests.sources import made_up
from tests.sources.data_folder import DataFolder

from smallsample.errors import MissingDataError, SmallSampleError


def imported(folder, *years, **options):
    seasons = [made_up.season(year, games=20) for year in years]
    tables = [t for s in seasons for t in (s.game_log(), s.play_by_play_v2(), s.player_list())]
    return DataFolder(folder).add(*tables, **options).tallies


@pytest.fixture(scope="module")
def tallies(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("site"), 2022, 2023, 2024)


def test_a_day_between_games_is_allowed(tallies):
    assert tallies.until(date(2023, 10, 30)).digest() == tallies.until(date(2023, 10, 31)).digest()
    summer = tallies.until(date(2024, 7, 1))
    assert (summer.as_of, summer.season) == (date(2023, 11, 29), "2023-24")
    assert summer.players.equals(tallies.players)


def test_a_day_inside_a_period_names_the_way_out(tallies):
    with pytest.raises(SmallSampleError, match=r"2023-10-31 and 2023-11-15.*--cut 2023-11-06"):
        tallies.until(date(2023, 11, 6))
    with pytest.raises(MissingDataError, match="the first is on 2022-10-22"):
        tallies.until(date(2022, 10, 21))


def test_through_season(tallies):
    assert tallies.through_season(date(2023, 11, 6)).as_of == date(2023, 11, 29)
    assert tallies.through_season(date(2023, 10, 1)).as_of == date(2022, 11, 29)


def test_later_seasons_leave_the_digest_of_earlier_ones(tallies, tmp_path):
    first = imported(tmp_path, 2022)
    assert tallies.until(first.as_of).digest() == first.digest() != tallies.digest()


def test_summing_by_half_undoes_a_cut(tallies, tmp_path):
    cut = imported(tmp_path, 2022, 2023, 2024, cuts=[date(2023, 11, 6)])
    whole, split = (
        set(t.shots.group_by("half", "player_id").agg(pl.sum("three_made")).rows())
        for t in (tallies, cut)
    )
    assert cut.periods.height == tallies.periods.height + 1
    assert whole == split


def test_rookies_and_active_players(tallies):
    years = tallies.rookie_years().join(tallies.players, on="player_id")
    assert years["rookie_year"].to_list() == years["listed_season"].to_list()
    assert (tallies.players.height, len(tallies.active_players())) == (26, 24)


def test_the_listed_season_is_the_rookie_one_even_without_a_game(tmp_path):
    tallies = (
        DataFolder(tmp_path)
        .add(
            "PLAYER_ID,GAME_ID,GAME_DATE,FTM,FTA\n1,22300001,2023-11-01,1,2\n2,22400001,2024-11-01,1,2",
            "PERSON_ID,PLAYER_NAME,FROM_YEAR\n1,Leo Paz,2015\n2,Max Sol,2023",
        )
        .tallies
    )
    assert tallies.rookie_years().rows() == [("1", 2015), ("2", 2023)]


def test_a_player_with_no_listing_and_no_game_yet_has_no_rookie_year(tallies):
    unlisted = tallies.players.with_columns(listed_season=pl.lit(None, pl.Int64))
    years = replace(tallies, players=unlisted).before_season(2024).rookie_years()["rookie_year"]
    assert dict(years.value_counts().rows()) == {2022: 22, 2023: 2, None: 2}


def test_choosing_seasons_cuts_every_frame(tallies):
    middle = tallies.before_season(2024).last_seasons(1)
    frames = middle.periods, middle.shots, middle.trips, middle.teams
    assert {season for frame in frames for season in frame["season"]} == {"2023-24"}
    assert middle.recorded_shots == ["three", "free_throw"]
