"""A study's figure as JSON, whichever library drew it."""

import base64
import json
from typing import Any

import numpy as np

from smallsample.errors import SmallSampleError
from smallsample.figures.axes import Spec
from smallsample.figures.bundles import check_drawable
from smallsample.figures.template import in_site_style


def exported(figure: Any) -> Spec:
    """Plotly's `data` and `layout`, or a matplotlib figure's `picture`."""
    if hasattr(figure, "viz"):
        # ArviZ's PlotCollection, which holds its backend's figure.
        figure = figure.viz["figure"].item()
    if isinstance(figure, dict) or hasattr(figure, "to_plotly_json"):
        return in_site_style(_plotly(figure))
    # Matplotlib's axes, and seaborn's grids, know their figure.
    drawn = getattr(figure.flat[0] if isinstance(figure, np.ndarray) else figure, "figure", None)
    if drawn is None or not hasattr(drawn, "savefig"):
        raise SmallSampleError(
            f"it is a {type(figure).__name__}, not a figure of plotly, matplotlib or ArviZ."
        )
    from smallsample.figures.picture import picture

    return {"picture": picture(drawn)}


def _plotly(figure: object) -> Spec:
    import plotly.io

    text = plotly.io.to_json(figure, validate=False, engine="json")
    whole = json.loads(text, object_hook=_untyped)
    spec = {"data": [], "layout": {}} | whole
    spec["layout"].pop("template", None)
    if not spec["data"]:
        raise SmallSampleError("it has no traces.")
    check_drawable(spec)
    return spec


def _untyped(value: Spec) -> object:
    """Plotly's base64 arrays as lists, which the site's scripts can read too."""
    if not {"dtype", "bdata"} <= value.keys():
        return value
    array = np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"])
    shape = [int(length) for length in value.get("shape", "-1").split(",")]
    return (
        np.where(np.isfinite(array), array.astype(object), np.array(None)).reshape(shape).tolist()
    )
