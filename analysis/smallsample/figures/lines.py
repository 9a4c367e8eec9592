"""Curves along an axis, each with an optional band."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from smallsample.figures.axes import Axis, Role, Spec, assemble, guide, marker, tooltip
from smallsample.figures.base import BANDS, COLOURS


@dataclass(frozen=True)
class Line:
    name: str
    x: ArrayLike
    y: ArrayLike
    lower: ArrayLike | None = None
    upper: ArrayLike | None = None
    role: Role = "estimate"
    mode: str = "lines"
    """plotly's: `lines`, `markers` or `lines+markers`."""
    dash: str = "solid"


def lines_with_bands(
    lines: Sequence[Line], x: Axis, y: Axis, reference: float | None = None
) -> Spec:
    bands, curves = [], []
    for line in lines:
        along = x.values(line.x)
        value = y.shown("y")
        curve: Spec = {
            "type": "scatter",
            "mode": line.mode,
            "name": line.name,
            "x": along,
            "y": y.values(line.y),
            "line": {"color": COLOURS[line.role], "width": 2, "dash": line.dash},
            "marker": marker(line.role, 7),
        }
        if line.lower is not None and line.upper is not None:
            lower, upper = y.values(line.lower), y.values(line.upper)
            bands.append(
                {
                    "type": "scatter",
                    "mode": "none",
                    "x": along + along[::-1],
                    "y": lower + upper[::-1],
                    "fill": "toself",
                    "fillcolor": BANDS[line.role],
                    "hoverinfo": "skip",
                    "showlegend": False,
                }
            )
            curve["customdata"] = list(zip(lower, upper, strict=True))
            value = y.shown_with_interval("y")
        curves.append(curve | {"hovertemplate": tooltip(line.name, x.shown("x"), value)})
    shapes = [] if reference is None else [guide("y", reference * y.factor)]
    return assemble(bands + curves, x.layout(), y.layout(), shapes=shapes)
