"""Entries for games that were counted before there was a ledger."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl

from smallsample.sources import archive
from smallsample.sources.rows import NAMED_BY_DATE, GameRows, Rows, among
from smallsample.sources.versions.entries import THROWS, TOTALS, UNNAMED, entry_of
from smallsample.tallies.ledger import Entry, Mark
from smallsample.tallies.store import Stored
from smallsample.tallies.tables import Counted


def adopt(data_dir: Path, stored: Stored) -> Iterator[tuple[Entry, Rows | None]]:
    """An entry for each season's games that no entry has, and their rows where these are kept."""
    listed = {g[:10] for entry in stored.ledger if TOTALS not in entry.gives for g in entry.games}
    unlisted = NAMED_BY_DATE & ~pl.col("game_id").str.head(10).is_in(list(listed))
    for playoffs in (False, True):
        for season in stored.phase(playoffs).games.filter(unlisted)["season"].unique().sort():
            old = stored.phase(playoffs).of([season])
            games = old.games.filter(unlisted)
            kept = archive.read_counted(data_dir, old, playoffs)
            held = among(games.filter(_all_rows_held(kept))["game_id"])
            in_playoffs = frozenset(games["game_id"] if playoffs else ())
            kept = kept.filter(held).map(
                lambda rows: rows.with_columns(season=pl.lit(None, pl.String))
            )
            for rows in (GameRows(lines=kept.lines), GameRows(trips=kept.trips)):
                table = Rows(UNNAMED, "", games=rows, playoff_games=in_playoffs)
                if entry := entry_of(table):
                    yield replace(entry, seasons_from_dates=False), table
            yield from ((entry, None) for entry in _without_rows(old, games.remove(held)))


def _all_rows_held(kept: GameRows) -> pl.Expr:
    has_lines = pl.col("box_rows").is_null() | among(kept.lines["game_id"])
    return has_lines & (pl.col("throw_rows").is_null() | among(kept.trips["game_id"]))


def _without_rows(old: Counted, games: pl.DataFrame) -> Iterator[Entry]:
    shots = tuple(games["box_shots"].str.split(" ").explode().drop_nulls().unique().sort())
    for fingerprint, gives, counts in (
        ("box_rows", shots, old.shots),
        ("throw_rows", (THROWS,), old.trips),
    ):
        if (some := games.drop_nulls(fingerprint)).height:
            players = counts.filter(among(some["period"]))["player_id"].unique().sort()
            marks = dict.fromkeys(some["game_id"], Mark(0, "-", "-", "-"))
            yield Entry(UNNAMED, "", gives, tuple(players), (), marks)
