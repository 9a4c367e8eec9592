"""Where new rows meet stored tallies.

A span is a stored period, named by the boundary that closes it. Only sums are stored, so a span's
counts can be replaced whole or added to, and nothing else.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from smallsample.sources.rows import NAMED_BY_DATE, among
from smallsample.tallies.periods import boundary
from smallsample.tallies.tables import UNDATED, Counted

SPAN_PLAYER = ["span", "player_id"]


@dataclass(frozen=True)
class Spans:
    old: Counted
    """The stored tables, with each row's `span`, and each game's `key`."""
    games: pl.DataFrame
    """The rows' games: `span`, `key`, and whether they were `seen` by an earlier count."""

    def label(self, rows: pl.DataFrame) -> pl.DataFrame:
        return rows.join(self.games, on="game_id", maintain_order="left")


def match_games(old: Counted, games: pl.DataFrame, cuts: Sequence[date]) -> Spans:
    """Pair the rows' games with the stored ones, which share a `key`.

    That is the id, or the day where a game that was known only by its date has another name now.
    A game stays with the span that counted it, even if its date has been corrected.
    """
    span = boundary(pl.col("period"), cuts).alias("span")
    stored, shots, opponents, trips = (
        t.with_columns(span) for t in (old.games, old.shots, old.opponents, old.trips)
    )
    gone = ~among(games["game_id"]) & ~UNDATED
    day = pl.col("date").cast(pl.String)
    stored = stored.with_columns(
        key=pl.when(gone, NAMED_BY_DATE).then("?" + day).otherwise("game_id")
    )
    known = among(stored["game_id"])
    renamed = ~known & among(stored.filter(gone, NAMED_BY_DATE)["date"])
    maybe_stored = NAMED_BY_DATE & among(stored.filter(gone)["date"])
    games = games.join(stored.select("game_id", "span"), on="game_id", how="left").select(
        "game_id",
        span=pl.col("span").fill_null(boundary(pl.col("date"), cuts)),
        key=pl.when(renamed).then("?" + day).otherwise("game_id"),
        seen=known | renamed | maybe_stored,
    )
    return Spans(Counted(stored, shots, opponents, trips, old.places), games)


def within(spans: set[date]) -> pl.Expr:
    return pl.col("span").is_in(sorted(spans))


def lacking(old_games: pl.DataFrame, rows: pl.DataFrame) -> set[date]:
    """The spans of those stored games that have none of these rows."""
    return set(old_games.remove(among(rows["key"]))["span"].unique())
