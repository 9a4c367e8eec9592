"""The committed NBA tallies, against counts that were made independently of this code."""

from datetime import date
from pathlib import Path

import polars as pl
import pytest

from smallsample.tallies import load_tallies

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture(scope="module")
def nba():
    return load_tallies(DATA).until(date(2026, 4, 12))


def record(tallies, **which):
    return tallies.season_counts().filter(**which).select(pl.sum("made", "attempts")).row(0)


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
    ],
)
def test_season_counts(nba, which, expected):
    assert record(nba, **which) == expected


def test_the_stored_cut(nba):
    early = nba.until(date(2024, 1, 3))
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
