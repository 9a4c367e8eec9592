"""The real samples, against counts that were made independently of this code."""

import shutil
from datetime import date

import polars as pl
import pytest
from tests.sources.data_folder import REAL, ROOT, needs_real_files

from smallsample.project.cache import file_hashes

pytestmark = [needs_real_files, pytest.mark.slow]

NBA, FORMATS = REAL / "nba", REAL / "formats"
JANUARY = FORMATS / "game_logs_2025-26_to_january.csv.gz"
TOTALS = FORMATS / "basketball_reference_totals_2024-25.csv"
WNBA = FORMATS / "espn_wnba_player_box_2024.csv.gz"


def test_the_bundled_tallies_are_what_an_import_counts(site, said):
    site.add(REAL / "college_seasons.csv", earlier=True)
    # The bundled tallies lack two teams' shots of 2018-19, which have a file of their own.
    shots = [path for path in (REAL / "nba-shots").iterdir() if "GSW_TOR" not in path.name]
    site.add(NBA, *shots, REAL / "nba-playoffs", cuts=[date(2024, 1, 3)])
    bundled = file_hashes(ROOT / "data" / "tallies")
    counted = {name: text for name, text in site.stored().items() if "/" in name}
    assert len(counted) == 11 * 2 * 5
    assert counted.items() <= bundled.items()
    assert site.stored()["earlier.csv"] == bundled["earlier.csv"]
    assert site.tallies.players.height == 1556
    assert "Free throws differ" not in said.text
    assert "play-in (180)" in said.text


@pytest.mark.parametrize(
    ("name", "game_id", "made", "attempts"),
    [
        ("playbyplayv2_0022400001.csv", "0022400001", 29, 40),
        ("playbyplayv3_0022400001.json", "0022400001", 29, 40),
        ("livedata_0022501186.json", "0022501186", 46, 52),
    ],
)
def test_one_game_of_play_by_play(site, name, game_id, made, attempts):
    site.add(FORMATS / name, f"game_id,game_date\n{game_id},20{game_id[3:5]}-11-12\n")
    assert site.sums()[2:] == (made, attempts)
    assert site.throws_in_order() == attempts


def test_v2_and_v3_give_the_same_trips(site, other):
    schedule = "game_id,game_date\n0022400001,2024-11-12\n"
    site.add(FORMATS / "playbyplayv2_0022400001.csv", schedule)
    other.add(FORMATS / "playbyplayv3_0022400001.json", schedule)
    assert site.tallies.trips.equals(other.tallies.trips)


def test_play_by_play_gives_the_zones_of_the_shot_chart(site, other):
    chart = pl.read_parquet(REAL / "nba-shots/shots_2024-25.parquet").filter(GAME_ID="0022400001")
    site.add(chart)
    other.add(FORMATS / "playbyplayv3_0022400001.json", "game_id,game_date\n22400001,2024-11-12\n")
    assert site.tallies.places.equals(other.tallies.places)
    assert site.totals().items() < other.totals().items()


def test_the_wnbas_shots_alone_start_its_site(site):
    tallies = site.add(FORMATS / "wnba_shotdetail_2024.tar.xz").tallies
    assert (tallies.league.name, tallies.season, tallies.periods["games"].sum()) == (
        "WNBA",
        "2024",
        240,
    )
    assert tallies.team_counts().filter(shot="rim").height == 12 * 2
    clark = tallies.season_counts().filter(name="Caitlin Clark", shot="three")
    assert clark.select("made", "attempts").row(0) == (122, 355)


def test_the_rookie_table_gives_the_published_counts(site):
    counts = site.add(FORMATS / "rookie_post_layout.parquet").tallies.season_counts()
    totals = counts.group_by("shot").agg(pl.sum("made", "attempts"))
    assert {("first", 1435, 2069), ("second", 1227, 1625), ("third", 23, 28)} < set(totals.rows())
    castle = counts.filter(name="Stephon Castle").select("shot", "made", "attempts").rows()
    assert {("first", 128, 192), ("second", 121, 152)} < set(castle)


def test_the_rookie_table_is_not_counted_twice_beside_game_logs(site):
    site.add(FORMATS / "rookie_post_layout.parquet").add(NBA / "game_logs_2024-25.csv.gz")
    assert site.sums()[2:] == (41574, 53312)
    assert site.throws_in_order() == 3722
    assert site.tallies.periods["games"].sum() == 1230


def test_a_raw_game_log_takes_its_name_from_either_player_list(site, other):
    log = FORMATS / "PlayerGameLog.json"
    assert "player list" in site.refusal(log)
    site.add(FORMATS / "CommonAllPlayers.json").add(log)
    other.add(log, FORMATS / "PlayerIndex.json")
    assert site.names() == other.names() == ["Donovan Mitchell"]
    assert other.tallies.players.select("listed_season", "position").row(0) == (2017, "G")
    assert site.tallies.shots["games"].sum() == 53


def test_january_does_not_replace_the_season(site, other, said):
    shutil.copytree(ROOT / "data" / "tallies", site.data / "tallies")
    before = site.stored()
    assert site.add(JANUARY).stored() == before
    assert "kept the stored counts" in said.text
    tallies = other.add(JANUARY).tallies
    assert (tallies.as_of, tallies.periods["games"].sum()) == (date(2026, 1, 26), 690)


def test_the_wnba_sample_is_its_regular_season(site):
    tallies = site.add(WNBA).tallies
    assert (tallies.league.name, tallies.credit.name, tallies.season) == ("WNBA", "ESPN", "2024")
    assert tallies.periods["games"].sum() == 12 * 40 // 2
    clark = tallies.season_counts().filter(name="Caitlin Clark", shot="three")
    assert clark.select("made", "attempts").row(0) == (122, 355)


def test_basketball_reference_counts_traded_players_once(site):
    tallies = site.add(TOTALS, season="2024-25").tallies
    assert tallies.players.height == 398
    lavine = tallies.shots.filter(player_id="zach-lavine")
    assert lavine.select("team", "three_attempts").rows() == [("CHI", 305), ("SAC", 231)]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("wrong_per_game_averages.txt", "row 2, column 3P: '0.5' is not a whole number. Per-game"),
        ("wrong_percentages_only.csv", "percentages only"),
        ("wrong_team_game_log.json", "team rows"),
    ],
)
def test_files_that_cannot_give_counts(site, name, cause):
    message = site.refusal(FORMATS / name, season="2022-23")
    assert name in message
    assert cause in message
