from datetime import date

import polars as pl
import pytest
from tests.sources import made_up, made_up_shots
from tests.sources.data_folder import DataFolder

from smallsample.errors import SmallSampleError

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def playoffs():
    """From 22 April to 7 May 2025."""
    return made_up_shots.located(made_up_shots.as_playoffs(made_up.season(games=9, seed=1)))


@pytest.fixture(scope="module")
def both(tmp_path_factory, located, playoffs):
    return DataFolder(tmp_path_factory.mktemp("both")).add(*located.files(), *playoffs.files())


def test_the_phases_are_counted_apart(both, located, playoffs):
    assert (both.totals(), both.totals(playoffs=True)) == (located.totals(), playoffs.totals())
    tallies = both.tallies
    assert (tallies.as_of, tallies.periods["period"].max()) == (
        date(2025, 5, 7),
        date(2024, 11, 29),
    )
    assert tallies.through_season(date(2024, 11, 6)).digest() == tallies.digest()


def test_a_day_inside_a_playoff_period_leaves_it_out(both):
    tallies, day = both.tallies, date(2025, 5, 2)
    known = tallies.until(day)
    assert (known.as_of, known.places.equals(tallies.places)) == (date(2025, 4, 30), True)
    assert known.playoffs.places.is_empty()
    assert set(known.playoffs.teams["period"]) == {date(2025, 4, 30)}
    with pytest.raises(SmallSampleError, match="2025-04-30 and 2025-05-07"):
        tallies.until(day, exact_playoffs=True)


def test_a_day_in_the_regular_season_knows_nothing_later(both, site, located):
    day = date(2024, 10, 31)
    known = both.tallies.until(day)
    then = site.add(*located.where(pl.col("GAME_DATE") <= day).files()).tallies
    assert known.team_counts().equals(then.team_counts())
    assert not any(map(len, (known.places, *known.playoffs.frames().values())))


def test_playoffs_alone_are_stored_and_list_their_players(site, playoffs):
    tallies = site.add(playoffs.game_log()).tallies
    assert (tallies.shots.height, tallies.players.height, tallies.season) == (0, 22, "2024-25")
    assert set(tallies.rookie_years()["rookie_year"]) == {2024}


def test_replace_touches_only_the_phase_in_the_files(site, both, playoffs, located):
    first_game = located.where(GAME_ID="0022400001")
    site.check_out(both).add(*first_game.files(), replace=True)
    assert (site.totals(), site.totals(playoffs=True)) == (first_game.totals(), playoffs.totals())


def test_a_log_without_ids_names_its_phase(site, season, playoffs):
    log = playoffs.game_log().drop("GAME_ID")
    site.add(log.with_columns(SEASON_TYPE=pl.lit("Playoffs")), season.game_log().drop("GAME_ID"))
    assert site.totals(playoffs=True)["three"] == playoffs.totals()["three"]
    assert site.add(playoffs.shot_chart()).totals(playoffs=True) == playoffs.totals()
    assert site.tallies.playoffs.periods["games"].sum() == 9
    assert site.tallies.team_counts().filter(side="against", shot="three").height == 2


def test_games_taken_for_regular_season_are_not_counted_again_as_playoffs(site, playoffs):
    assert "--phase playoffs" in site.refusal(playoffs.game_log().drop("GAME_ID"))
    site.add(playoffs.game_log().drop("GAME_ID"), phase="regular")
    assert "is stored as regular season" in site.refusal(playoffs.game_log())


def test_playoff_events_without_dates_do_not_stop_the_regular_season(site, located, playoffs, said):
    site.add(located.game_log(), pl.concat([located.play_by_play(), playoffs.play_by_play()]))
    assert (site.totals(), site.totals(playoffs=True)) == (located.totals(), {})
    assert "left out 9 playoff game(s)" in said.text
