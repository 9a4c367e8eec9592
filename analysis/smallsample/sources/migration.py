"""The rest of format 1's migration: fingerprints for its games, from the rows that it kept."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import polars as pl

from smallsample.basketball.shots import FREE_THROW, THREE
from smallsample.sources import archive
from smallsample.sources.counting.played import by_player_game
from smallsample.sources.counting.spans import SPAN_PLAYER, match_games, within
from smallsample.sources.fingerprints import fingerprints
from smallsample.sources.rows import NAMED_BY_DATE, GameRows, among
from smallsample.tallies.migration import UNKNOWN
from smallsample.tallies.store import Stored


def with_fingerprints(data_dir: Path, stored: Stored) -> Stored:
    """Kept rows are taken for the counted ones in the spans where they add up to the tallies."""
    box, throws = pl.col("box_rows") == UNKNOWN, pl.col("throw_rows") == UNKNOWN
    old = stored.regular.of(set(stored.regular.games.filter(box | throws)["season"]))
    if not old.seasons:
        return stored
    kept = archive.read_games(data_dir, old, playoffs=False)
    spans = match_games(old, old.games.select("game_id", "date"), stored.manifest.cuts)
    played = spans.label(by_player_game(GameRows(kept.lines, kept.trips)).remove("absent"))
    counts = [column for shot in (THREE, FREE_THROW) for column in (shot.made, shot.attempts)]
    other_shots = _differing(
        spans.old.shots, played.with_columns(games=1), ["team"], ["games", *counts]
    )
    trips = spans.label(kept.trips.drop_nulls("kind")).join(played, on=SPAN_PLAYER, how="semi")
    other_trips = _differing(
        spans.old.trips, trips.with_columns(trips=1), ["kind", "pattern"], ["trips"]
    )
    boxed = box & among(spans.old.games.remove(within(other_shots))["game_id"])
    ordered = throws & among(spans.old.games.remove(within(other_trips))["game_id"])
    # Throws without their order left no trips, so only the totals vouch for them.
    unordered = boxed & pl.col("throw_rows").is_null()
    # Format 1 did not say which games had only their throws. A publisher's box score has threes.
    no_threes = box & throws & ~NAMED_BY_DATE & (pl.col("box_shots") == FREE_THROW.name)
    throws_alone = (boxed | no_threes) & ~among(kept.lines["game_id"])
    games = stored.regular.games
    hashed = fingerprints(kept, games.drop_nulls("box_rows").remove(throws_alone)["game_id"])
    games = games.join(hashed, on="game_id", how="left", suffix="_kept").with_columns(
        box_rows=pl.when(boxed | throws_alone).then("box_rows_kept").otherwise("box_rows"),
        throw_rows=pl.when(ordered | unordered).then("throw_rows_kept").otherwise("throw_rows"),
        box_shots=pl.when(~throws_alone.fill_null(False)).then("box_shots"),
        event_shots=pl.when(throws_alone).then(pl.lit(FREE_THROW.name)).otherwise("event_shots"),
    )
    return replace(stored, regular=replace(stored.regular, games=games.select(old.games.columns)))


def _differing(
    old: pl.DataFrame, new: pl.DataFrame, keys: list[str], counts: list[str]
) -> set[date]:
    sums = pl.col(counts).sum().cast(pl.Int64)
    both = pl.concat(rows.group_by(*SPAN_PLAYER, *keys).agg(sums) for rows in (old, new))
    return set(both.unique(keep="none")["span"])
