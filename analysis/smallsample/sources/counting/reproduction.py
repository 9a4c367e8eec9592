"""Kept rows of games that were counted without fingerprints, as all of format 1's were."""

from collections.abc import Sequence
from datetime import date

import polars as pl

from smallsample.basketball.shots import FREE_THROW, THREE
from smallsample.sources.counting.played import by_player_game
from smallsample.sources.counting.spans import SPAN_PLAYER, match_games, within
from smallsample.sources.rows import GameRows, among
from smallsample.tallies.tables import UNKNOWN, Counted


def reproducing(kept: GameRows, old: Counted, cuts: Sequence[date]) -> GameRows:
    """The rows of such games, in the spans where they add up to exactly what is stored."""
    unknown = old.games.filter(pl.any_horizontal(pl.col("box_rows", "throw_rows") == UNKNOWN))
    if unknown.is_empty():
        return GameRows()
    spans = match_games(old, old.games.select("game_id", "date"), cuts)
    played = spans.label(by_player_game(GameRows(kept.lines, kept.trips)).remove("absent"))
    counts = [column for shot in (THREE, FREE_THROW) for column in (shot.made, shot.attempts)]
    other_shots = _differing(
        spans.old.shots, played.with_columns(games=1), ["team"], ["games", *counts]
    )
    trips = spans.label(kept.trips.drop_nulls("kind")).join(played, on=SPAN_PLAYER, how="semi")
    other_trips = _differing(
        spans.old.trips, trips.with_columns(trips=1), ["kind", "pattern"], ["trips"]
    )

    def outside(differing: set[date], fingerprint: pl.Expr) -> pl.Expr:
        return among(spans.old.games.filter(fingerprint, ~within(differing))["game_id"])

    unboxed, throws = pl.col("box_rows") == UNKNOWN, pl.col("throw_rows")
    # Throws without their order left no trips, so only the totals vouch for them.
    unordered = outside(other_shots, unboxed & throws.is_null()) & pl.col("kind").is_null()
    return GameRows(
        kept.lines.filter(outside(other_shots, unboxed)),
        kept.trips.filter(outside(other_trips, throws == UNKNOWN) | unordered),
    )


def _differing(
    old: pl.DataFrame, new: pl.DataFrame, keys: list[str], counts: list[str]
) -> set[date]:
    sums = pl.col(counts).sum().cast(pl.Int64)
    both = pl.concat(rows.group_by(*SPAN_PLAYER, *keys).agg(sums) for rows in (old, new))
    return set(both.unique(keep="none")["span"])
