"""Posterior distributions as smooth curves, with the central interval shaded."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from smallsample.figures.axes import Axis, Role, Spec, assemble, guide, tooltip
from smallsample.figures.base import BANDS, COLOURS
from smallsample.models.posterior import interval

POINTS = 70


@dataclass(frozen=True)
class Density:
    name: str
    draws: np.ndarray
    role: Role = "estimate"


def densities(
    curves: Sequence[Density], axis: Axis, reference: float | None = None, height: int = 260
) -> Spec:
    """The curves on one axis. Their height has no unit that a reader needs, so none is shown."""
    return assemble(
        [trace for curve in curves for trace in _traces(curve, axis)],
        axis.layout(),
        {"visible": False, "rangemode": "tozero"},
        height=height,
        shapes=[] if reference is None else [guide("x", reference * axis.factor)],
    )


def _traces(curve: Density, axis: Axis) -> list[Spec]:
    from scipy.stats import gaussian_kde

    density = gaussian_kde(curve.draws)
    ends = np.quantile(curve.draws, [0.0005, 0.9995])
    lower, upper = axis.values(interval(curve.draws))

    def outline(start: float, stop: float, points: int) -> Spec:
        x = np.linspace(start, stop, points)
        return {"type": "scatter", "x": axis.values(x), "y": Axis().values(density(x))}

    shade = outline(lower / axis.factor, upper / axis.factor, POINTS // 2) | {
        "mode": "none",
        "fill": "tozeroy",
        "fillcolor": BANDS[curve.role],
        "hoverinfo": "skip",
        "showlegend": False,
    }
    dash = {"estimate": "solid", "contrast": "dash", "raw": "dot"}[curve.role]
    line = outline(ends[0], ends[1], POINTS) | {
        "mode": "lines",
        "name": curve.name,
        "line": {"color": COLOURS[curve.role], "width": 2, "dash": dash},
        "customdata": [[lower, upper, *axis.values([curve.draws.mean()])]] * POINTS,
        "hovertemplate": tooltip(curve.name, axis.shown_with_interval("customdata[2]")),
    }
    return [shade, line]
