"""The committed NBA tallies, against counts that were made independently of this code."""

from datetime import date
from pathlib import Path

import polars as pl
import pytest

from smallsample.basketball.court import HEAVE, PLACES
from smallsample.tallies import load_tallies

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture(scope="module")
def with_playoffs():
    return load_tallies(DATA).until(date(2026, 6, 30))


@pytest.fixture(scope="module")
def nba(with_playoffs):
    return with_playoffs.until(date(2026, 4, 12))


@pytest.fixture(scope="module")
def counts(nba):
    return nba.season_counts()


def record(counts, **which):
    return counts.filter(**which).select(pl.sum("made", "attempts")).row(0)


def test_the_extent(nba):
    assert (nba.periods["season"].n_unique(), nba.shots["player_id"].n_unique()) == (11, 1554)
    assert (nba.shots["games"].sum(), nba.shots["free_throw_attempts"].sum()) == (281_164, 596_657)
    assert nba.shots.filter(season="2025-26")["player_id"].n_unique() == 582
    assert (nba.as_of, nba.season) == (date(2026, 4, 12), "2025-26")


@pytest.mark.parametrize(
    ("which", "expected"),
    [
        ({"shot": "three", "season": "2023-24"}, (31_579, 86_355)),
        ({"shot": "three", "season": "2025-26"}, (32_717, 90_970)),
        ({"shot": "free_throw", "season": "2024-25"}, (41_574, 53_312)),
        ({"shot": "free_throw", "season": "2025-26"}, (45_224, 57_768)),
        ({"shot": "three", "season": "2015-16", "name": "Stephen Curry"}, (402, 886)),
        ({"shot": "three", "season": "2022-23", "name": "LeBron James"}, (121, 377)),
        ({"shot": "two", "season": "2024-25"}, (69_262, 127_073)),
        ({"shot": "two", "season": "2025-26"}, (70_510, 128_190)),
    ],
)
def test_season_counts(counts, which, expected):
    assert record(counts, **which) == expected


def test_the_stored_cut(nba):
    early = nba.until(date(2024, 1, 3)).season_counts()
    assert record(early, shot="three", season="2023-24", name="LeBron James") == (70, 177)


@pytest.mark.parametrize(
    ("kind", "place", "size", "expected"),
    [
        ("regular", 1, 2, (182_236, 243_485)),
        ("regular", 2, 2, (193_534, 243_358)),
        ("regular", 1, 3, (7_414, 9_180)),
        ("regular", 2, 3, (7_898, 9_184)),
        ("regular", 3, 3, (7_914, 9_180)),
        ("flagrant", 1, 1, (159, 159)),
    ],
)
def test_throws_by_label(nba, kind, place, size, expected):
    trips = nba.trips.filter(pl.col("pattern").str.len_chars() == size, kind=kind)
    result = pl.col("pattern").str.slice(place - 1, 1)
    counts = trips.select(
        made=pl.col("trips").dot(result == "1"), n=pl.col("trips").dot(result != "-")
    )
    assert counts.row(0) == expected


def test_trips_add_up_to_the_box_scores_for_every_player_and_period(nba):
    def by_period(table, made, attempts):
        sums = table.group_by("period", "player_id").agg(made=made.sum(), attempts=attempts.sum())
        return set(sums.filter(pl.col("attempts") > 0).rows())

    thrown = (
        pl.col("pattern").str.count_matches(shots) * pl.col("trips") for shots in ("1", "[01]")
    )
    boxed = pl.col("free_throw_made"), pl.col("free_throw_attempts")
    assert by_period(nba.trips, *thrown) == by_period(nba.shots, *boxed)


def test_the_rookie_posts_counts(nba):
    rookies = nba.players.filter(listed_season=2024)
    counts = nba.season_counts().filter(season="2024-25").join(rookies, on="player_id", how="semi")
    totals = set(counts.group_by("shot").agg(pl.sum("made", "attempts")).rows())
    assert {("first", 1435, 2069), ("second", 1227, 1625), ("third", 23, 28)} < totals
    assert counts.filter(shot="second").height == 92


@pytest.mark.parametrize(
    ("zone", "league", "jokic"),
    [
        ("rim", (40_603, 61_190), (310, 431)),
        ("paint", (19_734, 44_475), (278, 486)),
        ("mid_range", (8_925, 21_408), (60, 116)),
        ("corner_three", (9_151, 23_588), (8, 15)),
        ("above_break_three", (24_153, 68_866), (130, 316)),
    ],
)
def test_zones_and_their_places(nba, counts, zone, league, jokic):
    assert record(counts, shot=zone, season="2024-25") == league
    assert record(counts, shot=zone, season="2024-25", name="Nikola Jokić") == jokic
    inside = [name for name, place in PLACES.items() if place.zone == zone]
    assert record(nba.places.filter(pl.col("place").is_in(inside)), season="2024-25") == league


def test_heaves(nba):
    assert record(nba.places, season="2025-26", place=HEAVE) == (29, 59)


def test_teams(nba):
    threes = nba.team_counts().filter(shot="three")
    assert record(threes, season="2024-25", team="BOS", side="for") == (1_457, 3_955)
    assert record(threes, season="2024-25", team="OKC", side="against") == (1_104, 3_225)
    assert record(threes, side="for") == record(threes, side="against")
    assert set(
        nba.teams.filter(season="2024-25").group_by("team", "side").agg(pl.sum("games"))["games"]
    ) == {82}


def test_what_was_not_located_is_not_zero(with_playoffs):
    unlocated = with_playoffs.shots.filter(season="2018-19", team="GSW")
    assert unlocated["rim_attempts"].count() == 0 < unlocated["two_attempts"].sum()
    assert with_playoffs.playoffs.shots.filter(season="2025-26")["rim_attempts"].count() == 0


def test_the_playoffs(with_playoffs):
    playoffs, threes = (
        with_playoffs.playoffs,
        with_playoffs.season_counts(playoffs=True).filter(shot="three"),
    )
    assert (playoffs.periods["games"].sum(), playoffs.shots["games"].sum()) == (919, 19_714)
    assert with_playoffs.as_of == date(2026, 6, 13)
    assert record(threes, season="2024-25") == (2_090, 5_907)
    assert record(threes, season="2025-26") == (2_031, 5_843)
    assert record(threes, name="Stephen Curry") == (488, 1_242)
    only = with_playoffs.players.join(playoffs.shots, on="player_id", how="semi").join(
        with_playoffs.shots, on="player_id", how="anti"
    )
    assert sorted(only["name"]) == ["Dorell Wright", "Luca Vildoza"]


def test_college_careers_and_the_size(nba):
    assert nba.earlier.height == 1_156
    assert nba.earlier["rim_attempts"].count() == 0
    assert sum(path.stat().st_size for path in (DATA / "tallies").rglob("*.*")) < 25e6
