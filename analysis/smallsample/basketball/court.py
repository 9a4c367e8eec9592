"""The court, in tenths of a foot from the hoop: x along the baseline and y away from it."""

from dataclasses import dataclass
from itertools import pairwise

import polars as pl

RIM_RADIUS = 40
LANE_HALF_WIDTH = 80
FREE_THROW_LINE = 138
CORNER_DEPTH = 87

HEAVE = "heave"
"""The place of a three from so many feet or more, with so many seconds or fewer left."""
HEAVE_FEET, HEAVE_SECONDS = 36, 3


def at_rim(x: pl.Expr, y: pl.Expr) -> pl.Expr:
    return x**2 + y**2 < RIM_RADIUS**2


def in_lane(x: pl.Expr, y: pl.Expr) -> pl.Expr:
    return (x.abs() <= LANE_HALF_WIDTH) & (y <= FREE_THROW_LINE)


def in_corner(x: pl.Expr, y: pl.Expr) -> pl.Expr:
    return y <= CORNER_DEPTH


def elsewhere(x: pl.Expr, y: pl.Expr) -> pl.Expr:
    """Any known spot. It is tried last, so it takes what the other zones leave."""
    return x.is_not_null() & y.is_not_null()


@dataclass(frozen=True)
class Place:
    """The part of a zone within a ring and a wedge around the hoop, each without its upper end."""

    zone: str
    feet: tuple[int, int]
    degrees: tuple[int, int]
    """From straight out. Negative is towards negative x, the NBA's left side."""


_WEDGES = {
    1: {"": (-180, 181)},
    2: {"l": (-180, 0), "r": (0, 181)},
    3: {"l": (-180, -30), "c": (-30, 30), "r": (30, 181)},
    5: {"l": (-180, -54), "lc": (-54, -18), "c": (-18, 18), "rc": (18, 54), "r": (54, 181)},
}
_FULL_COURT = 100
# A zone, the edges of its rings in feet, and the wedges in each. Names are stored: never move one.
_RINGS = [
    ("rim", (0, 2, _FULL_COURT), 1),
    ("paint", (0, 7, 10, _FULL_COURT), 3),
    ("mid_range", (0, 12, 16, 19, _FULL_COURT), 5),
    ("corner_three", (0, _FULL_COURT), 2),
    ("above_break_three", (0, 25, 27, 30), 5),
    ("above_break_three", (30, HEAVE_FEET, _FULL_COURT), 1),
]
PLACES = {
    f"{zone[0]}{near}{side}": Place(zone, (near, far), degrees)
    for zone, edges, wedges in _RINGS
    for near, far in pairwise(edges)
    for side, degrees in _WEDGES[wedges].items()
} | {HEAVE: Place("above_break_three", (HEAVE_FEET, _FULL_COURT), _WEDGES[1][""])}


def place_of(x: pl.Expr, y: pl.Expr, is_three: pl.Expr, is_late: pl.Expr) -> pl.Expr:
    """The name of a shot's place. It is late with `HEAVE_SECONDS` or fewer left."""
    zones = {
        "rim": ~is_three & at_rim(x, y),
        "paint": ~is_three & in_lane(x, y),
        "mid_range": ~is_three,
        "corner_three": in_corner(x, y),
        "above_break_three": is_three,
    }
    feet = ((x**2 + y**2).sqrt() / 10).clip(upper_bound=_FULL_COURT - 1)
    degrees = pl.arctan2(x.cast(pl.Float64), y.cast(pl.Float64)).degrees()
    is_heave = is_three & ~in_corner(x, y) & (feet >= HEAVE_FEET) & is_late
    tests = [(HEAVE, is_heave)] + [
        (
            name,
            zones[place.zone]
            & feet.is_between(*place.feet, closed="left")
            & degrees.is_between(*place.degrees, closed="left"),
        )
        for name, place in PLACES.items()
        if name != HEAVE
    ]
    return pl.coalesce(pl.when(test).then(pl.lit(name)) for name, test in tests)
