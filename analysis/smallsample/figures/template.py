"""The site's look for what plotly's own template styles, and `chart-theme.js` does not.

That script knows only x and y axes, which is all that a player's page needs.
"""

import json
import re

from smallsample.figures.axes import Spec
from smallsample.figures.base import BANDS, COLOURS, GUIDE
from smallsample.figures.bundles import trace_types

INK, LINE, WASH, SURFACE = (f"var(--{name})" for name in ("ink", "line", "wash", "surface"))
CLEAR = "rgba(0,0,0,0)"
SERIES = (COLOURS["estimate"], COLOURS["contrast"], "var(--third)", "var(--fourth)")
HEIGHT = 400
SHADED = ("heatmap", "contour", "histogram2d", "histogram2dcontour", "surface")
# Their labels lie outside the plot, and plotly makes no room for them.
OUTER_LABELS = re.compile("polar|ternary|smith|parcoords|parcats|indicator|carpet")

_AXIS = {"gridcolor": LINE, "linecolor": LINE}
_SPATIAL_AXIS = _AXIS | {"zerolinecolor": GUIDE, "showbackground": False}
_CELLS = {"line": {"color": LINE}, "font": {"color": INK}}
_CARPET_AXIS = _AXIS | {"startlinecolor": GUIDE, "endlinecolor": GUIDE}
TEMPLATE: Spec = {
    "layout": {
        "title": {"x": 0, "xref": "paper", "font": {"size": 14, "color": INK}},
        # For the axes that a trace implies and the layout does not list.
        **{f"{x}axis": _AXIS | {"zeroline": False, "fixedrange": True} for x in "xy"},
        "annotationdefaults": {"arrowcolor": GUIDE},
        "shapedefaults": {"line": {"color": GUIDE}},
        "coloraxis": {"colorbar": {"outlinewidth": 0, "thickness": 12}},
        "polar": {"bgcolor": CLEAR, "angularaxis": _AXIS, "radialaxis": _AXIS},
        "ternary": {"bgcolor": CLEAR, "aaxis": _AXIS, "baxis": _AXIS, "caxis": _AXIS},
        "smith": {"bgcolor": CLEAR, "realaxis": _AXIS, "imaginaryaxis": _AXIS},
        "scene": {"dragmode": "turntable"} | {f"{x}axis": _SPATIAL_AXIS for x in "xyz"},
        "geo": {"bgcolor": CLEAR, "showland": True, "landcolor": WASH, "lakecolor": SURFACE}
        | {f"{edge}color": GUIDE for edge in ("coastline", "country", "subunit", "frame")},
        # Plotly fills the chosen button with a fixed pale blue, in either theme.
        "updatemenudefaults": {"bgcolor": "#fff", "font": {"color": "#1b2028"}},
    },
    "data": {
        "table": [
            {
                "header": _CELLS | {"fill": {"color": WASH}},
                "cells": _CELLS | {"fill": {"color": SURFACE}},
            }
        ],
        "sankey": [{"link": {"color": BANDS["raw"]}, "textfont": {"color": INK, "shadow": "none"}}],
        "pie": [{"automargin": True}],
        "carpet": [{"aaxis": _CARPET_AXIS, "baxis": _CARPET_AXIS}],
    },
}


def in_site_style(figure: Spec) -> Spec:
    """A figure of plotly express or graph_objects, which has lost plotly's template."""
    from plotly.colors import qualitative, sequential

    # Plotly express has already copied the template's colours into the traces.
    ours = dict(zip((colour.lower() for colour in qualitative.Plotly), SERIES, strict=False))
    pattern = re.compile(f'(?<=")({"|".join(ours)})(?=")', re.IGNORECASE)
    figure = json.loads(pattern.sub(lambda found: ours[found[0].lower()], json.dumps(figure)))

    scale = [[place / 9, colour] for place, colour in enumerate(sequential.Plasma)]
    colours = {"colorscale": {"sequential": scale, "sequentialminus": scale}}
    layout = figure["layout"]
    traces = TEMPLATE["data"] | {kind: [{"colorscale": scale}] for kind in SHADED}
    layout["template"] = {
        "layout": TEMPLATE["layout"] | colours,
        "data": {kind: traces[kind] for kind in sorted(trace_types(figure) & traces.keys())},
    }
    layout.setdefault("colorway", [*SERIES, *qualitative.Plotly[len(SERIES) :]])
    layout.setdefault("height", HEIGHT)
    _make_room(figure)
    return figure


def _make_room(figure: Spec) -> None:
    """The site's margins are narrow, and its legend stands where plotly puts a title."""
    layout = figure["layout"]
    margin = layout.setdefault("margin", {})
    if any(OUTER_LABELS.search(kind) for kind in trace_types(figure)):
        layout["margin"] = margin = {"l": 48, "r": 48, "t": 56, "b": 40} | margin
    titled = bool(layout.get("title", {}).get("text"))
    headed = any(note.get("yref") == "paper" for note in layout.get("annotations", []))
    if titled or headed:
        margin.setdefault("t", 12 + 40 * titled + 20 * headed)
    if (titled or headed) and "x" not in layout.setdefault("legend", {}):
        beside = {"orientation": "v", "xref": "paper", "x": 1.02}
        below = {"y": 0, "yanchor": "bottom"}
        layout["legend"] = (beside if "sliders" in layout else below) | layout["legend"]
