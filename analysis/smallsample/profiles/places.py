"""Shot charts: how often and how well a player or team shot from each place."""

import numpy as np
import polars as pl

from smallsample.basketball.court import HEAVE, PLACES, place_of
from smallsample.basketball.leagues import League

CORNER, DEEPEST = 220, 390
"""In tenths of a foot from the hoop."""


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


def top_zone_table(places: pl.DataFrame, owner: str) -> pl.DataFrame:
    """A chart's title: for each owner's seasons, the latest first, the zone most shot from."""
    return (
        places.group_by(owner, "season", shot="zone")
        .agg(pl.sum("attempts"))
        .with_columns(n=pl.sum("attempts").over(owner, "season"))
        .sort(owner, "season", "attempts", "shot", descending=[False, True, True, True])
        .unique([owner, "season"], keep="first", maintain_order=True)
    )


def court_plan(league: League) -> dict[str, object]:
    return {"line": {"arc": league.arc, "corner": CORNER}, "centres": _centres(league.arc)}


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
