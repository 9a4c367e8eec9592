"""Teams' shots in long form: the rows that every team model starts from."""

from collections.abc import Sequence

import polars as pl

from smallsample.basketball.shots import SHOTS
from smallsample.errors import MissingDataError
from smallsample.tallies import Tallies

FOR, AGAINST = SIDES = ("for", "against")


def points_of(shot: pl.Expr) -> pl.Expr:
    """What a make is worth. A shot that is no field goal is a free throw."""
    return shot.replace_strict({name: row.points or 1 for name, row in SHOTS.items()})


def by_shot(rows: pl.DataFrame, keys: Sequence[str], shots: Sequence[str]) -> pl.DataFrame:
    """A row per shot, with `made` and `attempts`, which are null where it was not recorded."""
    return pl.concat(
        rows.select(*keys, shot=pl.lit(name), made=SHOTS[name].made, attempts=SHOTS[name].attempts)
        for name in shots
    )


def half_months(tallies: Tallies) -> pl.DataFrame:
    """By half-month, team, side and shot. Opponents' shots are of a whole season or left out."""
    shots, keys = tallies.main_shots, ["season", "year", "half", "team", "side"]
    if tallies.teams.is_empty() or not shots:
        raise MissingDataError("The data names no team, so there is nothing to say of teams.")
    whole = pl.col("attempts").is_not_null().all().over("season", "team", "side", "shot")
    return (
        by_shot(tallies.teams, keys, shots)
        .filter(whole | (pl.col("side") == FOR), pl.col("attempts") > 0)
        .group_by(*keys, "shot", maintain_order=True)
        .agg(pl.sum("made", "attempts"))
    )


def in_order(rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Sorted by the keys, then by side and shot as their tables list them, with sums last."""
    side = pl.col("side").cast(pl.Enum([*SIDES, "both"]))
    return rows.sort(*keys, side, pl.col("shot").cast(pl.Enum([*SHOTS, "all"])))
