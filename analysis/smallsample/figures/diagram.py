"""A model's graph as an SVG: parents above children, and a plate around what repeats."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import pairwise
from typing import Any

from smallsample.figures.diagram_placement import BOX_HEIGHT, WIDTH, Box, Placement, Plate, arrange

WIDEST = 440
NAME_SIZE = 12.5
DETAIL_SIZE = 10.5
# A little over the mean advance of a letter, as a share of the font size.
LETTER = 0.6


def diagram_svg(graph: Mapping[str, Any]) -> str:
    """Draw a fit report's `graph`. Sampled variables are rounded, derived ones square, data filled.

    A node with a `symbol`, such as "μ_π", shows that in place of its name.
    """
    placement = arrange(
        graph, {node["name"]: _width(node, graph["sizes"]) for node in graph["nodes"]}
    )
    parts = [
        *map(_plate, placement.plates),
        *_arrows(placement),
        *(_plate_label(plate, graph["sizes"]) for plate in placement.plates),
        *(_node(node, placement.boxes[node["name"]]) for node in graph["nodes"]),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {placement.height:.0f}" '
        f'style="max-width:{WIDEST}px" text-anchor="middle" fill="currentColor">'
        f"{''.join(parts)}</svg>"
    )


def _width(node: Mapping[str, Any], sizes: Mapping[str, int]) -> float:
    """Room for the node's two lines, and for the label of a plate that holds it alone."""
    lines = max(
        NAME_SIZE * len(node.get("symbol") or node["name"]), DETAIL_SIZE * len(_detail(node))
    )
    return max(16 + LETTER * lines, LETTER * DETAIL_SIZE * len(_label(node["dims"], sizes)) - 14)


def _label(dims: Iterable[str], sizes: Mapping[str, int]) -> str:
    return " × ".join(f"{dim} ({sizes[dim]})" if dim in sizes else dim for dim in dims)


def _detail(node: Mapping[str, Any]) -> str:
    return f"~ {node['distribution']}" if node["distribution"] else ""


def _safe(text: str) -> str:
    # As character references, these mean nothing to Markdown either.
    return escape(text).translate({ord(c): f"&#{ord(c)};" for c in "$*@[\\^_`{~"})


def _text(text: str, x: float, y: float, size: float, room: float, style: str) -> str:
    size = min(size, room / (LETTER * len(text)))
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" {style}>{_safe(text)}</text>'


def _symbol(symbol: str, x: float, y: float) -> str:
    letter, _, subscript = map(_safe, symbol.partition("_"))
    lowered = f'<tspan dy="3" font-size="0.7em">{subscript}</tspan>' if subscript else ""
    return f'<text class="symbol" x="{x:.1f}" y="{y - 1:.1f}">{letter}{lowered}</text>'


def _node(node: Mapping[str, Any], box: Box) -> str:
    is_data = node["kind"] in ("observed", "potential")
    radius = 14 if node["distribution"] else 3
    stroke = "var(--muted)" if node["kind"] == "deterministic" else "var(--accent)"
    shape = (
        f'<rect x="{box.x - box.width / 2:.1f}" y="{box.y:.1f}" width="{box.width:.1f}" '
        f'height="{BOX_HEIGHT}" rx="{radius}" stroke="{stroke}"'
    )
    # The band's colour is translucent, so an opaque shape goes under it.
    parts = [f'{shape} fill="var(--surface)"/>', f'{shape} fill="var(--accent-band)"/>' * is_data]
    detail, room = _detail(node), box.width - 8
    baseline = box.y + (17 if detail else 24)
    if node.get("symbol"):
        parts.append(_symbol(node["symbol"], box.x, baseline))
    else:
        parts.append(_text(node["name"], box.x, baseline, NAME_SIZE, room, 'font-weight="600"'))
    if detail:
        parts.append(_text(detail, box.x, box.y + 31, DETAIL_SIZE, room, 'opacity="0.8"'))
    return "".join(parts)


def _plate(plate: Plate) -> str:
    return (
        f'<rect x="{plate.left:.1f}" y="{plate.top:.1f}" width="{plate.right - plate.left:.1f}" '
        f'height="{plate.bottom - plate.top:.1f}" rx="6" fill="none" stroke="var(--line)" '
        'stroke-width="1.5"/>'
    )


def _plate_label(plate: Plate, sizes: Mapping[str, int]) -> str:
    label = _label(plate.dims, sizes)
    halo = 'stroke="var(--surface)" stroke-width="3" paint-order="stroke"'
    style = f'text-anchor="end" fill="var(--muted)" {halo}'
    room = plate.right - plate.left - 8
    return _text(label, plate.right - 5, plate.bottom - 6, DETAIL_SIZE, room, style)


def _arrows(placement: Placement) -> Iterator[str]:
    for route in placement.routes:
        (x, y), (tip_x, tip_y) = route[0], route[-1]
        path = f"M{x:.1f} {y:.1f}"
        for (x0, y0), (x1, y1) in pairwise([*route[:-1], (tip_x, tip_y - 6)]):
            middle = (y0 + y1) / 2
            path += f"C{x0:.1f} {middle:.1f} {x1:.1f} {middle:.1f} {x1:.1f} {y1:.1f}"
        yield f'<path d="{path}" fill="none" stroke="var(--muted)"/>'
        yield f'<path d="M{tip_x:.1f} {tip_y:.1f}l-3.2-7h6.4z" fill="var(--muted)"/>'
