from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime

import polars as pl
import pytest
from tests.sources import made_up, made_up_shots
from tests.sources.release_server import ReleaseServer

from smallsample.errors import SmallSampleError
from smallsample.sources.download import Patience
from smallsample.sources.fetching import fetch_seasons

pytestmark = pytest.mark.slow

BOX, SCHEDULE, THROWS, ROSTERS = made_up.season(2024).release()
YESTERDAY = date(2024, 11, 27)


@pytest.fixture
def server(season):
    with ReleaseServer(season) as server:
        yield server


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr("tenacity.nap.time", type("Clock", (), {"sleep": (waits := []).append}))
    return waits


@pytest.fixture
def fetch(site, server, waits):
    def fetch(*seasons, today=date(2024, 12, 1), stall=20, **options):
        options |= {"base_url": server.base_url, "patience": Patience(stall=stall), "today": today}
        fetch_seasons(site.data, seasons, **options)
        return site

    return fetch


def test_a_fetch_counts_what_an_import_would(fetch, other, season):
    fetched, imported = (
        fetch().tallies,
        other.add(season.game_log(), season.play_by_play_v2()).tallies,
    )
    assert fetched.shots.equals(imported.shots)
    assert fetched.trips.equals(imported.trips)
    listed = fetched.players.filter(listed_season=2024)
    assert listed.select("position", "birth_date").rows() == [("G-F", date(2003, 3, 5))] * 2


def test_a_fetch_takes_twos_locations_and_playoffs(fetch, server, located):
    playoffs = made_up_shots.as_playoffs(located.season).release()
    assets = {
        name: pl.concat([table, playoffs[name]]) for name, table in located.season.release().items()
    }
    server.publish(assets | {THROWS: located.play_by_play()})
    site = fetch()
    assert site.totals() == located.totals()
    assert site.totals(playoffs=True) == {s: located.totals()[s] for s in ("three", "free_throw")}


def test_nothing_new_recounts_nothing_until_the_tallies_change(fetch, site, other, season, said):
    fetch()
    said.clear()
    fetch()
    assert said.messages == ["Nothing new was published. The tallies are unchanged."]
    site.check_out(other.add(season.until(YESTERDAY).game_log()))
    assert fetch().sums() == season.sums()


@pytest.mark.parametrize("trouble", ["empty", "renamed", "server"])
def test_trouble_in_the_play_by_play_costs_only_what_it_gives(fetch, server, season, said, trouble):
    events = season.release()[THROWS]
    if trouble == "server":
        server.faults[THROWS] = [(503, {})] * 4
    else:
        broken = {"empty": events.select("game_id").clear(), "renamed": events.drop("clock")}
        server.publish({THROWS: broken[trouble]})
    site = fetch()
    assert (site.sums(), site.throws_in_order()) == (season.sums(), 0)
    assert "Going on without locations or the order of free throws" in said.text


def test_an_unknown_label_costs_only_its_games_order(fetch, server, season, said):
    events = season.release()[THROWS]
    events[0, "sub_type"] = "Free Throw Bonus"
    server.publish({THROWS: events})
    site, others = fetch(), season.where(pl.col("GAME_ID") != events["game_id"][0])
    assert (site.sums(), site.throws_in_order()) == (season.sums(), others.sums()[3])
    assert "'Free Throw Bonus' is an unknown free-throw label" in said.text


def wnba_release(located):
    """The same games in the summer of 2025, under the WNBA's ids and addresses."""
    tables = located.season.release() | {THROWS: located.play_by_play()}
    summer = pl.col("^game_date$").str.to_date().dt.offset_by("7mo").cast(pl.String)
    ids = pl.col("^game_id$").str.replace("^00224", "10225")
    names = pl.format("A. {}", "person_id")
    tables[THROWS] = tables[THROWS].with_columns(player_name_i=names)
    return {
        path.replace("nba_", "wnba_"): table.with_columns(summer, ids)
        for path, table in tables.items()
    }


def test_one_setting_fetches_the_wnba(site, located):
    with ReleaseServer() as server:
        server.publish(wnba_release(located))
        site.write("_quarto.yml", f"smallsample: {{league: WNBA, fetch-url: {server.base_url}}}")
        site.run("fetch", "2025")
    tallies = site.tallies
    assert (tallies.league.name, tallies.credit.name, tallies.season) == ("WNBA", "WNBA", "2025")
    assert (site.totals(), site.throws_in_order()) == (located.totals(), located.season.sums()[3])


def test_the_wnbas_seasons_before_its_box_scores_come_from_play_by_play(fetch, server, located):
    server.publish({k: v for k, v in wnba_release(located).items() if "boxscores" not in k})
    assert fetch(league="wnba", today=date(2026, 2, 1)).totals() == located.totals()


def test_only_what_changed_is_downloaded(fetch, server, season, said):
    fetch()
    server.publish({BOX: season.release()[BOX].reverse()})
    server.replies.clear()
    fetch()
    assert dict(server.replies) == {BOX: 200, SCHEDULE: 304, THROWS: 304, ROSTERS: 304}
    assert "The tallies are unchanged" in said.text


def test_the_daily_fetch_of_a_fresh_clone(fetch, server, season, other):
    cut = date(2024, 11, 20)
    server.publish(season.until(YESTERDAY).release())
    assert fetch(cuts=[cut]).as_fresh_clone().tallies.as_of == YESTERDAY
    server.publish(season.release())
    site = fetch()
    assert site.tallies.periods["period"].to_list()[-2:] == [cut, date(2024, 11, 29)]
    assert (site.sums(), site.throws_in_order()) == (season.sums(), season.sums()[3])


@pytest.mark.parametrize("behind", [BOX, SCHEDULE, THROWS])
def test_one_asset_a_day_behind(fetch, server, season, behind):
    early = season.until(YESTERDAY)
    server.publish({behind: early.release()[behind]})
    site = fetch()
    assert site.sums() == (season if behind == THROWS else early).sums()
    assert site.throws_in_order() == early.sums()[3]
    server.publish(season.release())
    assert (fetch().sums(), site.throws_in_order()) == (season.sums(), season.sums()[3])


def test_new_rookies_are_listed_even_without_rosters_or_college_totals(fetch, server, site):
    site.add(made_up.season(2023).game_log())
    site.add(f"player,3pm,3pa\n{site.names()[0]},30,90\n", earlier=True)
    del server.assets[ROSTERS]
    tallies = fetch().tallies
    assert (tallies.players.filter(listed_season=2024).height, tallies.earlier.height) == (2, 1)


def test_a_season_not_yet_built(fetch, server, season, site, said):
    with pytest.raises(SmallSampleError, match=r"2025-26 is not published yet.*404"):
        fetch("2024-25", "2025-26")
    assert site.stored() == {}
    assert fetch(today=date(2025, 10, 3)).sums() == season.sums()
    assert "Fetching 2024-25 instead" in said.text


def test_a_season_with_only_pre_season_games_is_not_yet_built(fetch, server):
    for path, table in made_up.season(2025).release().items():
        server.publish({path: table.with_columns(pl.col("^game_id$").str.replace("002", "001"))})
    assert fetch(today=date(2025, 10, 10)).tallies.season == "2024-25"


@pytest.mark.parametrize("fault", ["cut", "stall", b"", b"<html>Busy</html>", b"PAR1", (503, {})])
def test_bad_replies_are_tried_again_and_never_kept(fetch, server, season, site, waits, fault):
    stall = 0.2 if fault == "stall" else 20
    server.faults[BOX] = [fault] * 4
    with pytest.raises(SmallSampleError, match=r"Could not download .*player_boxscores_2025"):
        fetch(stall=stall)
    assert (waits, site.stored()) == ([1, 2, 4], {})
    server.faults[BOX] = [fault]
    assert fetch(stall=5 * stall).sums() == season.sums()


def test_retry_after_is_honoured(fetch, server, waits):
    later = format_datetime(datetime.now(UTC) + timedelta(seconds=90), usegmt=True)
    server.faults[BOX] = [(429, {"Retry-After": 7}), (503, {"Retry-After": later})]
    fetch()
    assert waits == [7, pytest.approx(75, abs=15)]
    server.faults[BOX] = [(429, {"Retry-After": 3600})]
    with pytest.raises(SmallSampleError, match="asks for a wait of 3600 s"):
        fetch()


def test_a_refusal_is_not_tried_again(fetch, server, waits):
    server.faults[BOX] = [(403, {})]
    with pytest.raises(SmallSampleError, match="403 Forbidden"):
        fetch()
    assert waits == []


def test_a_renamed_column_is_named(fetch, server, season, site):
    before = fetch().stored()
    server.publish({BOX: season.release()[BOX].rename(lambda name: name.replace("three", "trey"))})
    with pytest.raises(SmallSampleError, match="has no column three_pointers_made"):
        fetch()
    assert site.stored() == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [("1995-96", "the first is 1996-97"), ("2025", "2024-25 or 2025-26"), ("x", "not a season")],
)
def test_bad_seasons_make_no_request(fetch, server, name, cause):
    with pytest.raises(SmallSampleError, match=cause):
        fetch(name)
    assert server.replies == []


def test_another_leagues_site_makes_no_request(fetch, server, site, season):
    site.add(season.coach_games())
    with pytest.raises(SmallSampleError, match="a site of its own"):
        fetch()
    assert server.replies == []
