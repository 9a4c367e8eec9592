"""One row per player or group: a point for each estimate and a bar for its interval."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from smallsample.figures.axes import Axis, Role, Spec, assemble, guide, marker, tooltip
from smallsample.figures.base import COLOURS, literal

ROW_HEIGHT = 24
FRAME_HEIGHT = 100


@dataclass(frozen=True)
class Intervals:
    name: str
    middle: ArrayLike
    lower: ArrayLike | None = None
    upper: ArrayLike | None = None
    role: Role = "estimate"

    @classmethod
    def of(cls, name: str, rows: pl.DataFrame, column: str, role: Role = "estimate") -> Self:
        """From a table's columns `column`, `column_lower` and `column_upper`."""
        return cls(name, rows[column], rows[f"{column}_lower"], rows[f"{column}_upper"], role)


def labels_with_counts(rows: pl.DataFrame, *parts: str, guesses: Iterable[bool]) -> list[str]:
    """Each `name` over its `<part>_made` and `<part>_attempts`, with a dagger on a guess."""
    return [
        f"{literal(row['name'])}{' †' * is_guess}<br>"
        + " → ".join(f"{row[f'{part}_made']}/{row[f'{part}_attempts']}" for part in parts)
        for row, is_guess in zip(rows.to_dicts(), guesses, strict=True)
    ]


def interval_rows(
    labels: Sequence[str],
    series: Sequence[Intervals],
    axis: Axis,
    reference: float | None = None,
    *,
    ids: Iterable[object] | None = None,
    shown: Iterable[int] | None = None,
) -> Spec:
    """Rows from top to bottom. Labels are `literal(name)` or `word(key)`, and may repeat.

    With `ids`, a reader can find a row by name. With `shown`, only the rows at those places are
    drawn, in that order, and any other joins them when it is found.
    """
    places = list(range(len(labels)) if shown is None else shown)
    row_of = {place: row for row, place in enumerate(places)}
    rows = [row_of.get(place) for place in range(len(labels))]
    # Series with bars sit one above another within a row; bare points sit on its middle.
    with_bars = [one for one in series if one.lower is not None]
    offsets = (np.arange(len(with_bars)) - (len(with_bars) - 1) / 2) * 0.6 / max(len(with_bars), 1)
    offset_of = {id(one): offset for one, offset in zip(with_bars, offsets, strict=True)}
    traces = [_trace(one, labels, rows, offset_of.get(id(one), 0), axis) for one in series]
    findable = {}
    if ids is not None:
        keys = [str(key) for key in ids]
        traces = [trace | {"ids": keys} for trace in traces]
        findable = {"meta": {"rows": rows}}
    names = {
        "tickvals": list(range(len(places))),
        "ticktext": [labels[place] for place in places],
        "range": [len(places) - 0.4, -0.6],
        "showgrid": False,
        "zeroline": False,
    }
    row_height = ROW_HEIGHT + 8 * max(len(with_bars) - 1, 0) + (12 if len(places) < 7 else 0)
    row_height += (10 if len(with_bars) > 1 else 18) * max(
        label.count("<br>") for label in ["", *labels]
    )
    return assemble(
        traces,
        axis.layout() | {"showgrid": True},
        names,
        height=FRAME_HEIGHT + row_height * len(places),
        shapes=[] if reference is None else [guide("x", reference * axis.factor)],
        **findable,
    )


def _trace(
    series: Intervals, labels: Sequence[str], rows: Sequence[int | None], offset: float, axis: Axis
) -> Spec:
    middles = axis.values(series.middle)
    trace: Spec = {
        "type": "scatter",
        "mode": "markers",
        "name": series.name,
        "x": [None if row is None else x for row, x in zip(rows, middles, strict=True)],
        "y": [None if row is None else round(row + offset, 3) for row in rows],
        # Where a row that is left out would go. In `x` it would stretch the axis.
        "meta": {"offset": offset, "x": middles},
        "text": list(labels),
        "marker": marker(series.role),
    }
    value = axis.shown("x")
    if series.lower is not None and series.upper is not None:
        trace["error_x"] = {
            "array": axis.values(np.subtract(series.upper, series.middle)),
            "arrayminus": axis.values(np.subtract(series.middle, series.lower)),
            "color": COLOURS[series.role],
            "thickness": 2,
            "width": 0,
        }
        ends = zip(axis.values(series.lower), axis.values(series.upper), strict=True)
        trace["customdata"] = list(ends)
        value = axis.shown_with_interval("x")
    return trace | {"hovertemplate": tooltip("%{text}", series.name, value)}
