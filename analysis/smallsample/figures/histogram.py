"""Counts as bars."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from smallsample.figures.axes import Axis, Role, Spec, assemble, guide, tooltip
from smallsample.figures.base import COLOURS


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
    dotted = {"color": COLOURS["contrast"], "width": 2, "dash": "dot"}
    shapes = [guide("x", at * x.factor) | {"layer": "above", "line": dotted} for at in references]
    # Left alone, plotly would put ticks between the whole numbers of a short axis.
    whole = {"dtick": 1} if counts.max(initial=0) < 6 else {}
    # A reference shows above the bars, where the tallest could hide it.
    room = {"range": [0, 1.2 * max(int(counts.max(initial=0)), 1)]} if shapes else {}
    return assemble([bars], x.layout(), y.layout() | whole | room, height=280, shapes=shapes)
