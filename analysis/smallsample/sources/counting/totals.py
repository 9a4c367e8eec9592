"""Season totals: one period for a whole season, used only while there is nothing better."""

import logging
from collections.abc import Sequence

import polars as pl

from smallsample.basketball.shots import SHOTS, TWO
from smallsample.tallies.periods import TOTALS_END
from smallsample.tallies.tables import COUNTS, PLAYER_COUNTS, Counted

log = logging.getLogger(__name__)

ATTEMPTS = [shot.attempts for shot in SHOTS.values() if shot.parent is None]
"""Of shots that do not overlap."""


def split_totals(stored: Counted) -> tuple[Counted, pl.DataFrame]:
    """The dated seasons, and the shots of those that have only totals."""
    dated = set(stored.games["season"].unique())
    return stored.of(dated), stored.shots.remove(pl.col("season").is_in(list(dated)))


def add_totals(dated: Counted, old: pl.DataFrame, new: pl.DataFrame) -> Counted:
    """Give each season its dated counts, unless stored totals hold more, or else its totals."""
    if old.is_empty() and new.is_empty():
        return dated
    tallied = dated.seasons
    for season in sorted(tallied & set(old["season"])):
        if _hold_more(old.filter(season=season), dated.shots.filter(season=season)):
            tallied.remove(season)
            log.warning(
                "%s: kept the season totals, which hold more attempts than the games so far. "
                "Import the rest of the games, or pass --replace.",
                season,
            )
    for season in sorted(set(new["season"]) & tallied):
        log.warning("%s: kept the dated counts. Season totals never replace them.", season)
    rows = pl.concat([old.with_columns(rank=pl.lit(0, pl.Int32)), new], how="diagonal")
    rows = rows.remove(pl.col("season").is_in(list(tallied))).with_columns(
        pl.col("team").fill_null(""), period=TOTALS_END
    )
    totals = fullest(rows, ["season", "player_id"], ["team"], ["games", "minutes", *COUNTS])
    totals = totals.with_columns(pl.col("games").fill_null(0))
    return dated.of(tallied) + Counted(shots=totals.select("season", *PLAYER_COUNTS.columns))


def _hold_more(totals: pl.DataFrame, games: pl.DataFrame) -> bool:
    recorded = [column for column in ATTEMPTS if totals[column].count()]
    # Many game logs have no twos, and could never catch up.
    if not games[TWO.attempts].count() and recorded != [TWO.attempts]:
        recorded = [column for column in recorded if column != TWO.attempts]
    attempts = pl.sum_horizontal(0, *recorded).sum()
    return totals.select(attempts).item() > games.select(attempts).item()


def fullest(
    rows: pl.DataFrame, player: Sequence[str], part: Sequence[str], values: Sequence[str]
) -> pl.DataFrame:
    """Each player's fullest totals and, of equally full ones, those of the highest `rank`.

    Versions are compared on the shots that they all give, and one fills what another lacks.
    """
    rank = pl.col("rank")
    shared = (
        pl.when((pl.col(column).count().over(*player, "rank") > 0).all().over(player)).then(column)
        for column in ATTEMPTS
    )
    rows = rows.with_columns(attempts=pl.sum_horizontal(shared))
    rows = rows.with_columns(pl.sum("attempts").over(*player, "rank"))
    rows = rows.with_columns(
        chosen=rank == rank.sort_by("attempts", "rank").last().over(player),
        newest=rank == rank.max().over(player),
    )
    if fewer := rows.filter("newest", ~pl.col("chosen")).n_unique(player):
        log.warning(
            "Kept the stored totals of %d player(s), which hold more attempts than the new ones. "
            "Pass --replace to let them shrink.",
            fewer,
        )
    latest = (
        pl.col(value).sort_by("chosen", "rank").last(ignore_nulls=True).over(*player, *part)
        for value in values
    )
    return rows.with_columns(latest).filter("chosen")
