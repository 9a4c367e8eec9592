"""The free throws of the latest season's rookies, counted as the published analysis counts them."""

import polars as pl

from smallsample.errors import MissingDataError
from smallsample.models.rookies.hierarchical import RookieThrows
from smallsample.models.rookies.pooled import PooledThrows
from smallsample.tallies import Tallies
from smallsample.tallies.phase import THROW_ORDER

COUNTS = ("first_made", "first_attempts", "second_made", "second_attempts")


def rookie_ids(tallies: Tallies) -> list[str]:
    """Those whom the league lists as new this season. Without a listing, a first game counts."""
    year = tallies.periods.filter(season=tallies.season)["year"][0]
    return tallies.rookie_years().filter(rookie_year=year)["player_id"].to_list()


def rookie_counts(tallies: Tallies) -> pl.DataFrame:
    """By rookie and place in the trip. And-ones and technicals are first throws."""
    counts = tallies.season_counts().filter(
        pl.col("player_id").is_in(rookie_ids(tallies)),
        pl.col("shot").is_in(THROW_ORDER),
        season=tallies.season,
    )
    if counts.filter(shot="second").height < 2:
        raise MissingDataError(
            f"it needs two rookies with a second free throw in {tallies.season} by "
            f"{tallies.as_of}, from play-by-play or a table with one row per free throw."
        )
    return counts


def by_place(counts: pl.DataFrame) -> pl.DataFrame:
    totals = counts.group_by("shot").agg(pl.sum("made", "attempts"))
    return totals.sort(pl.col("shot").cast(pl.Enum(THROW_ORDER))).with_columns(
        raw=pl.col("made") / pl.col("attempts")
    )


def by_rookie(counts: pl.DataFrame) -> pl.DataFrame:
    """One row for each rookie with a second throw, those with most first throws on top."""
    first, second = (
        counts.filter(shot=shot).select(
            "player_id", "name", pl.col("made", "attempts").name.prefix(f"{shot}_")
        )
        for shot in ("first", "second")
    )
    return (
        second.join(first.drop("name"), on="player_id", how="left")
        .select("player_id", "name", pl.col(COUNTS).fill_null(0).cast(pl.Int64))
        .sort("first_attempts", "player_id", descending=[True, False])
    )


def pooled_throws(places: pl.DataFrame) -> PooledThrows:
    return PooledThrows(places["made"][:2].to_numpy(), places["attempts"][:2].to_numpy())


def rookie_throws(rookies: pl.DataFrame) -> RookieThrows:
    y_1, n_1, y_2, n_2 = (rookies[column].to_numpy() for column in COUNTS)
    return RookieThrows(rookies["player_id"].to_list(), y_1, n_1, y_2, n_2)
