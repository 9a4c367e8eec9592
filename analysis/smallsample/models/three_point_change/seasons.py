"""The counts that the three-point change model compares."""

import polars as pl

from smallsample.errors import MissingDataError
from smallsample.models.three_point_change.model import TwoSeasons
from smallsample.tallies import Tallies


def threes(tallies: Tallies, year: int, prefix: str) -> pl.DataFrame:
    """One season's `<prefix>_made` and `<prefix>_attempts`, for each player with an attempt."""
    return (
        tallies.shots.filter(pl.col("three_attempts") > 0, year=year)
        .group_by("player_id")
        .agg(pl.sum("three_made", "three_attempts").cast(pl.Int64))
        .rename({"three_made": f"{prefix}_made", "three_attempts": f"{prefix}_attempts"})
    )


def both_seasons(tallies: Tallies, through_season: Tallies) -> pl.DataFrame:
    """Players with a three in the last season and in this one, with the rest of this one too."""
    year = tallies.periods.filter(season=tallies.season)["year"][0]
    counts = threes(tallies, year - 1, "last").join(threes(tallies, year, "this"), on="player_id")
    if counts.height < 2:
        raise MissingDataError(
            f"it needs two players with a three in both {tallies.season} and the season before."
        )
    rest = {
        f"rest_{count}": pl.col(f"whole_{count}") - pl.col(f"this_{count}")
        for count in ("made", "attempts")
    }
    return (
        tallies.players.select("player_id", "name")
        .join(counts, on="player_id")
        .join(threes(through_season, year, "whole"), on="player_id")
        .with_columns(**rest)
        .drop("whole_made", "whole_attempts")
        .sort("player_id")
    )


def two_seasons(counts: pl.DataFrame) -> TwoSeasons:
    return TwoSeasons(
        counts["player_id"].to_list(),
        counts.select("last_made", "this_made").to_numpy(),
        counts.select("last_attempts", "this_attempts").to_numpy(),
    )
