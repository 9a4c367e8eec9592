"""Wording shared by an import's messages."""

import logging
from collections import Counter
from collections.abc import Iterable

import polars as pl

from smallsample.basketball.shots import Shot

log = logging.getLogger(__name__)

SHOWN = 5


class Omissions:
    """What an import read and did not count."""

    def __init__(self) -> None:
        self.rows: Counter[str] = Counter()
        self.tables = 0
        self.unused: dict[str, None] = {}
        self.headers: set[str] = set()

    def add(self, rows: Counter[str], unused: Iterable[str], headers: Iterable[str]) -> None:
        self.rows += rows
        self.unused |= dict.fromkeys(filter(str.isprintable, unused))
        self.headers.update(headers)

    def pass_over(self, reason: object) -> None:
        log.warning("Passed over %s", reason)
        self.tables += 1

    def report(self) -> None:
        parts = [f"{what} ({count:,})" for what, count in self.rows.items()]
        parts += [f"tables or files passed over ({self.tables:,})"] * bool(self.tables)
        log.info("Left out: %s.", ", ".join(parts) or "nothing")
        log.info("Columns not used: %s.", ", ".join(self.unused) or "none")


def plural(shot: Shot) -> str:
    return f"{shot.name.replace('_', ' ')}s"


def some(items: pl.Series, separator: str = ", ") -> str:
    """The first few of a list, and how many more there are."""
    rest = f" and {len(items) - SHOWN:,} more" if len(items) > SHOWN else ""
    return separator.join(items.head(SHOWN)) + rest


def player_games(rows: pl.DataFrame, people: pl.DataFrame, detail: pl.Expr) -> str:
    """A line for each of the first few rows: who, in which game, and the detail."""
    named = rows.join(people.select("player_id", "name"), on="player_id", how="left")
    line = pl.format("{}, game {}: {}", pl.coalesce("name", "player_id"), "game_id", detail)
    return "\n  " + some(named.sort("game_id", "player_id").select(line).to_series(), "\n  ")
