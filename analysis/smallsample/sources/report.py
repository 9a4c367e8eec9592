"""Wording shared by an import's messages."""

import polars as pl

from smallsample.basketball.shots import Shot

SHOWN = 5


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
