"""Season totals: one period for a whole season, used only while there is nothing better."""

import logging

import polars as pl

from smallsample.tallies.periods import TOTALS_END
from smallsample.tallies.store import COUNTS, SHOTS, Seasons

log = logging.getLogger(__name__)

_ATTEMPTS = pl.sum_horizontal("three_attempts", "free_throw_attempts")


def split_totals(stored: Seasons) -> tuple[Seasons, pl.DataFrame]:
    """The dated seasons, and the shots of those that have only totals."""
    dated = pl.col("season").is_in(stored.games["season"].unique().implode())
    return Seasons(stored.games, stored.shots.filter(dated), stored.trips), stored.shots.remove(
        dated
    )


def add_totals(dated: Seasons, old: pl.DataFrame, new: pl.DataFrame) -> Seasons:
    """Give each season its dated counts, unless stored totals hold more, or else its totals."""
    tallied = dict(dated.shots.group_by("season").agg(_ATTEMPTS.sum()).iter_rows())
    for season, attempts in old.group_by("season").agg(_ATTEMPTS.sum()).sort("season").iter_rows():
        if 0 <= tallied.get(season, -1) < attempts:
            del tallied[season]
            log.warning(
                "%s: kept the season totals, which hold more attempts than the games so far. "
                "Import the rest of the games, or pass --replace.",
                season,
            )
    for season in sorted(set(new["season"]) & set(tallied)):
        log.warning("%s: kept the dated counts. Season totals never replace them.", season)
    is_dated = pl.col("season").is_in(pl.Series(list(tallied), dtype=pl.String).implode())
    totals = _latest(old.remove(is_dated), new.remove(is_dated))
    return Seasons(
        dated.games.filter(is_dated),
        pl.concat([dated.shots.filter(is_dated), totals]),
        dated.trips.filter(is_dated),
    )


def _latest(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """Each player's fullest totals and, of equally full ones, the last imported."""
    player, rank = ["season", "player_id"], pl.col("rank")
    rows = pl.concat(
        [old.with_columns(rank=pl.lit(0, pl.Int64)), new], how="diagonal"
    ).with_columns(
        pl.col("games", *COUNTS).fill_null(0),
        pl.col("team").fill_null(""),
        period=TOTALS_END,
        attempts=_ATTEMPTS.sum().over(*player, "rank"),
    )
    rows = rows.with_columns(
        chosen=rank == rank.sort_by("attempts", "rank").last().over(player),
        newest=rank == rank.max().over(player),
    )
    if fewer := rows.filter("newest", ~pl.col("chosen")).n_unique(player):
        log.warning(
            "Kept the stored totals of %d player(s), which hold more attempts than the new ones. "
            "Pass --replace to let the season shrink.",
            fewer,
        )
    return rows.filter("chosen").select("season", *SHOTS)
