"""What must hold in stored tallies, which people merge and edit by hand.

A table here has each row's `file` and `line`, so that a fault can be named.
"""

import re
from pathlib import Path

import polars as pl

from smallsample.basketball.court import PLACES
from smallsample.basketball.shots import SHOTS
from smallsample.errors import SmallSampleError
from smallsample.tallies.tables import TRIP_KINDS, Counted, Form


def damaged(path: Path | str, cause: str, line: int | None = None) -> SmallSampleError:
    where = f" at line {line}" if line else ""
    return SmallSampleError(
        f"{path} is damaged{where}: {cause}. Correct it, or restore it from version control."
    )


def refuse_conflict_marks(path: Path, content: bytes) -> None:
    if mark := re.search(rb"\n(<{7}|={7}|>{7})", b"\n" + content):
        line = content.count(b"\n", 0, mark.start()) + 1
        raise damaged(path, "it holds the marks of a git conflict", line)


def check_rows(rows: pl.DataFrame, form: Form) -> None:
    """What each row must be, and that none is there twice."""
    faults = {f"{column} is empty": pl.col(column).is_null() for column in form.required}
    for column, kind in form.columns.items():
        if kind.is_numeric():
            faults[f"{column} is negative"] = pl.col(column) < 0
        if kind.is_float():
            faults[f"{column} is not a number"] = ~pl.col(column).is_finite()
    for shot in SHOTS.values():
        if shot.made in form.columns:
            made, attempts = pl.col(shot.made), pl.col(shot.attempts)
            faults[f"{shot.made} is more than {shot.attempts}"] = made > attempts
            lone = made.is_null() != attempts.is_null()
            faults[f"only one of {shot.made} and {shot.attempts} is given"] = lone
    repeated = ~pl.struct("file", *form.key).is_first_distinct()
    _refuse(rows, faults | {f"an earlier row has the same {', '.join(form.key)}": repeated})


def check_players(players: pl.DataFrame, earlier: pl.DataFrame) -> None:
    # An id becomes a folder of the site.
    unsafe = ~pl.col("player_id").str.contains(r"^[a-z0-9][a-z0-9-]*$")
    _refuse(players, {"player_id is not in lower-case letters, digits and hyphens": unsafe})
    player = pl.col("player_id")
    again = player.is_not_null() & ~player.is_first_distinct()
    _refuse(earlier, _unlisted(players) | {"an earlier row has the same player_id": again})


def check_phase(counted: Counted, players: pl.DataFrame) -> None:
    """What the tables of a phase must agree on, and what their packed cells must hold."""
    games, season, period = counted.games, pl.col("season"), pl.col("period")
    _refuse(games, {"the game is after the end of its period": pl.col("date") > period})
    dated = season.is_in(games["season"].unique().implode())
    stray = {"games.csv has no such period": dated & ~period.is_in(games["period"].implode())}
    _refuse(counted.shots, _unlisted(players) | stray)
    _refuse(counted.opponents, stray)
    counts = pl.col("trips").is_null() | (pl.col("trips") <= 0)
    faults = {
        f"kind is none of {', '.join(TRIP_KINDS)}": ~pl.col("kind").is_in(TRIP_KINDS),
        "patterns is not like 01:2 11:5": counts | ~pl.col("pattern").str.contains("^[01-]{1,3}$"),
    }
    _refuse(counted.trips, _unlisted(players) | stray | faults)
    made, attempts = pl.col("made"), pl.col("attempts")
    faults = {
        "places is not like r0:3/4 heave:0/1": made.is_null() | attempts.is_null() | (made < 0),
        "a place has more makes than attempts": made > attempts,
        "a place is unknown": ~pl.col("place").is_in(list(PLACES)),
    }
    _refuse(counted.places, _unlisted(players) | faults)


def _unlisted(players: pl.DataFrame) -> dict[str, pl.Expr]:
    listed = pl.col("player_id").is_in(players["player_id"].implode())
    return {"players.csv does not list the player": ~listed}


def _refuse(rows: pl.DataFrame, faults: dict[str, pl.Expr]) -> None:
    found = rows.select(test.any().alias(cause) for cause, test in faults.items()).row(0)
    for (cause, test), is_found in zip(faults.items(), found, strict=True):
        if is_found:
            file, line = rows.filter(test).select("file", "line").row(0)
            raise damaged(file, cause, line)
