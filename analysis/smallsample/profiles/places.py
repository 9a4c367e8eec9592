"""Shot charts: how often and how well a player or team shot from each place."""

import numpy as np
import polars as pl

from smallsample.basketball.court import HEAVE, PLACES, place_of
from smallsample.basketball.leagues import League

CORNER, DEEPEST = 220, 390
"""In tenths of a foot from the hoop, as is the arc."""
NBA_ARC, INTERNATIONAL_ARC = 237.5, 221.5
NBA_LINE = ("NBA", "G League")


def place_table(places: pl.DataFrame, owner: str, league: pl.DataFrame) -> pl.DataFrame:
    """`places` is the difficulty model's. A heave says nothing of a shooter, and is left out."""
    attempts, zones = pl.col("attempts"), {name: place.zone for name, place in PLACES.items()}
    usual = league.remove(place=HEAVE).select(
        "season", "place", league_share=attempts / attempts.sum().over("season")
    )
    return (
        places.join(usual, on=["season", "place"])
        .with_columns(
            zone=pl.col("place").replace_strict(zones),
            share=attempts / attempts.sum().over(owner, "season"),
        )
        .sort(owner, "season", "place")
    )


def court_plan(league: League) -> dict[str, object]:
    arc = NBA_ARC if league.name in NBA_LINE else INTERNATIONAL_ARC
    return {"line": {"arc": arc, "corner": CORNER}, "centres": _centres(arc)}


def _centres(arc: float) -> dict[str, list[int]]:
    """Where to draw each place: the middle of the part of the floor that it covers."""
    across, out = np.meshgrid(np.arange(-249, 250, 2), np.arange(-19, DEEPEST, 2))
    x, y = pl.col("x"), pl.col("y")
    distance = (x**2 + y**2).sqrt()
    is_three = (distance >= arc) | (x.abs() >= CORNER)
    spots = pl.DataFrame({"x": across.ravel(), "y": out.ravel()}).filter(distance < DEEPEST)
    # A ring's own middle is the hoop, so the mean is taken of distance and of angle.
    angle = pl.arctan2(x.cast(pl.Float64), y.cast(pl.Float64)).mean()
    centres = spots.group_by(place_of(x, y, is_three, pl.lit(False)).alias("place")).agg(
        x=(distance.mean() * angle.sin()).round(), y=(distance.mean() * angle.cos()).round()
    )
    return {place: [int(x), int(y)] for place, x, y in centres.sort("place").rows()}
