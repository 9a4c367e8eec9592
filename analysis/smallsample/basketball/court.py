"""The court, in tenths of a foot from the hoop: x along the baseline and y away from it."""

from typing import Any

RIM_RADIUS = 40
LANE_HALF_WIDTH = 80
FREE_THROW_LINE = 138
CORNER_DEPTH = 87


def at_rim(x: Any, y: Any) -> Any:
    return x**2 + y**2 < RIM_RADIUS**2


def in_lane(x: Any, y: Any) -> Any:
    return (abs(x) <= LANE_HALF_WIDTH) & (y <= FREE_THROW_LINE)


def in_corner(x: Any, y: Any) -> Any:
    return y <= CORNER_DEPTH


def anywhere(x: Any, y: Any) -> Any:
    return x == x
