"""Axes: what a quantity is called and how its ticks and tooltips are written."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from smallsample.figures.base import COLOURS, GUIDE

type Spec = dict[str, Any]
"""A figure, a trace or an axis in plotly's own terms."""


type Role = Literal["estimate", "contrast", "raw"]

GUIDE_LINE = {"color": GUIDE, "width": 1, "dash": "dot"}
HEIGHT = 320


@dataclass(frozen=True)
class Axis:
    title: str = ""
    """Use `word(key)`. About 40 characters fit on a phone."""
    tick: str = ""
    hover: str = ".3~g"
    factor: float = 1
    """What the values given to a builder are multiplied by."""
    limits: tuple[float, float] | None = None
    """The range, in the units of the values given."""
    log: bool = False

    def values(self, values: ArrayLike) -> list[Any]:
        """Numbers scaled and cut to five digits, which keeps a page small; labels as they are."""
        array = np.asarray(values)
        if array.dtype.kind not in "fiu":
            return [str(value) for value in array]
        return [float(f"{x:.5g}") if np.isfinite(x) else None for x in array * self.factor]

    def shown(self, field: str) -> str:
        """The part of a hover template that prints a field in this axis's format."""
        return f"%{{{field}:{self.hover}}}" if self.hover else f"%{{{field}}}"

    def shown_with_interval(self, field: str) -> str:
        """The same, followed by the two ends that open the point's `customdata`."""
        value, lower, upper = map(self.shown, (field, "customdata[0]", "customdata[1]"))
        return f"{value} ({lower} … {upper})"

    def layout(self) -> Spec:
        layout: Spec = {"title": {"text": self.title}, "tickformat": self.tick, "zeroline": False}
        if self.limits:
            limits = np.multiply(self.limits, self.factor)
            layout["range"] = (np.log10(limits) if self.log else limits).tolist()
        if self.log:
            layout["type"] = "log"
        elif not self.hover:
            # Left to guess, plotly reads the season "2010-11" as a date.
            layout["type"] = "category"
        return layout


def rate_axis(title: str, limits: tuple[float, float] | None = None) -> Axis:
    """Fractions, shown as percentages."""
    return Axis(title, ".0%", ".1%", limits=limits)


def points_axis(
    title: str, limits: tuple[float, float] | None = None, *, signed: bool = True
) -> Axis:
    """Differences of fractions, shown in percentage points."""
    return Axis(title, "~g", "+.1f" if signed else ".1f", factor=100, limits=limits)


def count_axis(title: str, *, log: bool = False) -> Axis:
    return Axis(title, ",d", ",.0f", log=log)


def label_axis(title: str = "") -> Axis:
    """Categories, such as seasons."""
    return Axis(title, hover="")


def marker(role: Role, size: float | list[float] = 8) -> Spec:
    """Shapes differ as well as colours, so that the roles survive a grey print."""
    symbol = {"estimate": "circle", "contrast": "diamond", "raw": "circle-open"}[role]
    line = {"width": 1.5 if role == "raw" else 0}
    return {"symbol": symbol, "color": COLOURS[role], "size": size, "line": line}


def guide(axis: Literal["x", "y"], at: float) -> Spec:
    """A dotted line across the plot, at a value in the axis's own units."""
    other = "y" if axis == "x" else "x"
    across = {f"{other}ref": f"{other} domain", f"{other}0": 0, f"{other}1": 1}
    along = {f"{axis}ref": axis, f"{axis}0": at, f"{axis}1": at}
    return {"type": "line", "layer": "below", "line": GUIDE_LINE, **along, **across}


def tooltip(name: str, *lines: str) -> str:
    return "<br>".join(filter(None, [name and f"<b>{name}</b>", *lines])) + "<extra></extra>"


def assemble(traces: list[Spec], x: Spec, y: Spec, **layout: object) -> Spec:
    """A figure, with a legend when more than one trace is named in it."""
    named = [trace for trace in traces if trace.get("name") and trace.get("showlegend", True)]
    defaults = {"height": HEIGHT, "showlegend": len(named) > 1, "hovermode": "closest"}
    return {"data": traces, "layout": {**defaults, "xaxis": x, "yaxis": y, **layout}}
