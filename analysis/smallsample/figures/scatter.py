"""One quantity against another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from smallsample.figures.axes import GUIDE_LINE, Axis, Role, Spec, assemble, marker, tooltip


@dataclass(frozen=True)
class Points:
    name: str
    x: ArrayLike
    y: ArrayLike
    labels: Sequence[str] | None = None
    """Shown in the tooltips."""
    weights: ArrayLike | None = None
    """A marker's area grows with its weight, such as the attempts behind it."""
    role: Role = "estimate"
    ids: Iterable[object] | None = None
    """With these, a reader can find a point by name."""


def scatter(groups: Sequence[Points], x: Axis, y: Axis, *, diagonal: bool = False) -> Spec:
    """With `diagonal`, a dotted line shows where the two quantities are equal."""
    traces = [_trace(group, x, y) for group in groups]
    shapes = []
    if diagonal:
        along = np.concatenate([np.asarray(group.x, dtype=float) for group in groups])
        ends = x.limits or (np.nanmin(along), np.nanmax(along))
        (x0, x1), (y0, y1) = x.values(ends), y.values(ends)
        line = {"type": "line", "layer": "below", "line": GUIDE_LINE}
        shapes.append(line | {"x0": x0, "x1": x1, "y0": y0, "y1": y1})
    return assemble(traces, x.layout(), y.layout(), height=360, shapes=shapes)


def _trace(group: Points, x: Axis, y: Axis) -> Spec:
    size: float | list[float] = 8
    if group.weights is not None:
        weights = np.asarray(group.weights, dtype=float)
        size = (4 + 10 * np.sqrt(weights / weights.max(initial=1))).round(1).tolist()
    heading = "%{text}" if group.labels is not None else group.name
    return {
        "type": "scatter",
        "mode": "markers",
        "name": group.name,
        "x": x.values(group.x),
        "y": y.values(group.y),
        "text": list(group.labels or ()),
        **({} if group.ids is None else {"ids": [str(key) for key in group.ids]}),
        "marker": marker(group.role, size) | {"opacity": 0.8},
        "hovertemplate": tooltip(
            heading, f"{x.title}: {x.shown('x')}", f"{y.title}: {y.shown('y')}"
        ),
    }
