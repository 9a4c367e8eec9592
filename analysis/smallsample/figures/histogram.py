"""Counts as bars."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from smallsample.figures.axes import COLOURS, Axis, Role, Spec, assemble, guide, tooltip
from smallsample.figures.base import CONTRAST


def histogram(
    values: ArrayLike,
    edges: ArrayLike,
    x: Axis,
    y: Axis,
    references: Sequence[float] = (),
    role: Role = "estimate",
) -> Spec:
    """How many values fall between each pair of edges, with dotted lines at the references."""
    counts, bounds = np.histogram(np.asarray(values), np.asarray(edges))
    bars = {
        "type": "bar",
        "x": x.values((bounds[:-1] + bounds[1:]) / 2),
        "y": counts.tolist(),
        "width": x.values(0.92 * np.diff(bounds)),
        "marker": {"color": COLOURS[role]},
        "hovertemplate": tooltip("", f"{y.title}: {y.shown('y')}"),
    }
    over_bars = {"layer": "above", "line": {"color": CONTRAST, "width": 2, "dash": "dot"}}
    shapes = [guide("x", at * x.factor) | over_bars for at in references]
    return assemble([bars], x.layout(), y.layout(), height=280, shapes=shapes)
