"""What a browser must load to draw a plotly figure, all of it from the site itself."""

from collections.abc import Iterable, Iterator
from typing import Any

from smallsample.errors import SmallSampleError

BASIC, FULL = "basic", "full"
GEO_TRACES = {"choropleth", "scattergeo"}
TILE_TRACES = {"choroplethmap", "densitymap", "scattermap"}
# The partial builds of plotly.js in site/package.json, smallest first, with their traces.
BUNDLES = {
    BASIC: {"scatter", "bar", "pie"},
    "geo": {"scatter", *GEO_TRACES},
    "cartesian": {"scatter", "bar", "pie", "box", "violin", "contour", "heatmap", "image"}
    | {"histogram", "histogram2d", "histogram2dcontour", "scatterternary"},
    "gl3d": {"scatter", "scatter3d", "surface", "mesh3d"}
    | {"cone", "isosurface", "streamtube", "volume"},
}
MAP_SCOPES = ("world", "usa", "africa", "asia", "europe", "north america", "south america")


def traces_of(figure: dict[str, Any]) -> list[dict[str, Any]]:
    parts = [figure, *figure.get("frames", [])]
    return [trace for part in parts for trace in part.get("data", [])]


def trace_types(figure: dict[str, Any]) -> set[str]:
    return {trace.get("type", "scatter") for trace in traces_of(figure)}


def bundle_for(figures: Iterable[dict[str, Any]]) -> str:
    """The smallest build of plotly.js that draws all these figures."""
    types = {kind for figure in figures for kind in trace_types(figure)}
    return next((name for name, held in BUNDLES.items() if types <= held), FULL)


def base_maps(figure: dict[str, Any]) -> set[str]:
    """The files of coasts and borders that plotly.js will ask for."""
    return {
        f"{geo.get('scope', 'world').replace(' ', '-')}_{geo.get('resolution', 110)}m.json"
        for geo in _geo_layouts(figure)
    }


def check_drawable(figure: dict[str, Any]) -> None:
    import plotly.graph_objects as go

    for kind in sorted(trace_types(figure)):
        if kind.removesuffix("box") in TILE_TRACES:
            raise SmallSampleError(
                f"a `{kind}` trace loads map tiles from another site. "
                "Use `scattergeo` or `choropleth`."
            )
        try:
            go.Figure({"data": [{"type": kind}], "layout": {"template": {}}})
        except ValueError:
            raise SmallSampleError(f"plotly has no trace `{kind}`.") from None
    for geo in _geo_layouts(figure):
        if geo.get("scope", "world") not in MAP_SCOPES:
            raise SmallSampleError(
                f"there is no map of `{geo['scope']}`. Use one of: {', '.join(MAP_SCOPES)}."
            )
    for holder in [*traces_of(figure), *figure["layout"].get("images", [])]:
        for address in (holder.get("source"), holder.get("geojson")):
            if isinstance(address, str) and address.lower().startswith(("http:", "https:", "//")):
                raise SmallSampleError(
                    f"it would load {address} from another site. Give plotly the content itself."
                )


def _geo_layouts(figure: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for trace in traces_of(figure):
        if trace.get("type") in GEO_TRACES:
            yield figure["layout"].get(trace.get("geo", "geo"), {})
