"""Where a model diagram's boxes, plates and arrows go: rows from the priors down to the data."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import accumulate, groupby, pairwise
from statistics import fmean
from typing import Any

WIDTH = 360
MARGIN = 10
BOX_HEIGHT = 40
ROW_HEIGHT = 92
GAP = 8
PLATE_PADDING = 7
PLATE_LABEL = 13
# A row holds boxes up to this total width before they shrink; beyond it they wrap.
FULL_ROW = 400
LANE = 2

type Point = tuple[float, float]


@dataclass
class Box:
    """A variable, or the lane that an arrow takes through a row between its two ends."""

    width: float
    row: int
    dims: tuple[str, ...] | None = None
    """None for a lane."""
    x: float = WIDTH / 2

    @property
    def y(self) -> float:
        return MARGIN + self.row * ROW_HEIGHT


@dataclass
class Plate:
    dims: tuple[str, ...]
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Placement:
    boxes: dict[str, Box]
    plates: list[Plate]
    routes: list[list[Point]]
    height: float


def arrange(graph: Mapping[str, Any], widths: Mapping[str, float]) -> Placement:
    rows = _rows(graph, widths)
    boxes = {
        node["name"]: Box(widths[node["name"]], rows[node["name"]], tuple(node["dims"]))
        for node in graph["nodes"]
    }
    chains = [
        [boxes[a], *(Box(LANE, row) for row in range(rows[a] + 1, rows[b])), boxes[b]]
        for a, b in graph["edges"]
    ]
    everything = [*boxes.values(), *(lane for chain in chains for lane in chain[1:-1])]
    levels = [[box for box in everything if box.row == row] for row in sorted(set(rows.values()))]
    _untangle(levels, chains)
    bottom = max((box.y for box in everything), default=0) + BOX_HEIGHT
    height = bottom + PLATE_PADDING + PLATE_LABEL + 2
    return Placement(boxes, _plates(levels), [_route(chain, chains) for chain in chains], height)


def _rows(graph: Mapping[str, Any], widths: Mapping[str, float]) -> dict[str, int]:
    """Each variable as low as its children allow, in the first row there that has room."""
    children = {name: [b for a, b in graph["edges"] if a == name] for name in widths}
    heights: dict[str, int] = {}
    used: dict[int, float] = defaultdict(float)
    for name in TopologicalSorter(children).static_order():
        height = max((heights[child] + 1 for child in children[name]), default=0)
        while used[height] and used[height] + widths[name] > FULL_ROW:
            height += 1
        heights[name] = height
        used[height] += widths[name]

    # Priors rise out of a plate's rows where there is room, so that it can stay in one piece.
    plated = {heights[node["name"]] for node in graph["nodes"] if node["dims"]}
    derived = {child for _, child in graph["edges"]}
    for node in graph["nodes"]:
        name = node["name"]
        above = heights[name] + 1
        is_stranded = not node["dims"] and name not in derived and heights[name] in plated
        if is_stranded and above not in plated and 0 < used[above] <= FULL_ROW - widths[name]:
            heights[name] = above
            used[above] += widths[name]
    return {name: max(heights.values()) - height for name, height in heights.items()}


def _untangle(levels: list[list[Box]], chains: list[list[Box]]) -> None:
    """Sweep up and down, moving each box towards the mean place of those it is joined to."""
    joined = defaultdict(list)
    for chain in chains:
        for above, below in pairwise(chain):
            joined[id(above)].append(below)
            joined[id(below)].append(above)
    for level in levels:
        _shrink(level)
        _spread(level)
    for step in (1, -1, 1, -1, 1):
        for level in levels[::-step]:
            for box in level:
                box.x = fmean([o.x for o in joined[id(box)] if o.row == box.row + step] or [box.x])
            level.sort(key=lambda box: box.x)
            _spread(level)
    for level in levels[-2::-1]:
        for box in level:
            box.x = fmean([other.x for other in joined[id(box)]] or [box.x])
        _separate(level)


def _gaps(level: list[Box]) -> float:
    return sum(GAP + PLATE_PADDING * bool(box.dims) for box in level)


def _shrink(level: list[Box]) -> None:
    scale = (WIDTH - _gaps(level) - GAP) / sum(box.width for box in level)
    for box in level:
        box.width *= min(max(scale, 0.3), 1)


def _spread(level: list[Box]) -> None:
    spare = (WIDTH - _gaps(level) - sum(box.width for box in level)) / (len(level) + 1)
    left = spare
    for box in level:
        room = box.width + _gaps([box])
        box.x = left + room / 2
        left += room + spare


def _separate(level: list[Box]) -> None:
    """Push boxes apart and into the picture, in their order, half way from either side."""
    rooms = [box.width + _gaps([box]) for box in level]
    before = [0, *accumulate(rooms)]
    spare = WIDTH - before[-1]
    wanted = [
        box.x - room / 2 - left for box, room, left in zip(level, rooms, before, strict=False)
    ]
    for index, box in enumerate(level):
        offset = (max(wanted[: index + 1]) + min(wanted[index:])) / 2
        box.x = before[index] + rooms[index] / 2 + min(max(offset, 0), spare)


def _plates(levels: list[list[Box]]) -> list[Plate]:
    """A plate for each run of neighbours with the same dimensions, joined down the rows."""
    boxes = [box for level in levels for box in level if box.dims is not None]
    plates: list[Plate] = []
    for (_, dims), neighbours in groupby(boxes, key=lambda box: (box.row, box.dims)):
        if not dims:
            continue
        plate = _around(dims, list(neighbours))
        for earlier in plates:
            both = Plate(
                dims,
                min(earlier.left, plate.left),
                earlier.top,
                max(earlier.right, plate.right),
                plate.bottom,
            )
            if earlier.dims == dims and all(b.dims == dims for b in boxes if _touches(both, b)):
                plates[plates.index(earlier)] = both
                break
        else:
            plates.append(plate)
    return plates


def _around(dims: tuple[str, ...], run: list[Box]) -> Plate:
    first, last = run[0], run[-1]
    return Plate(
        dims,
        first.x - first.width / 2 - PLATE_PADDING,
        first.y - PLATE_PADDING,
        last.x + last.width / 2 + PLATE_PADDING,
        first.y + BOX_HEIGHT + PLATE_PADDING + PLATE_LABEL,
    )


def _touches(plate: Plate, box: Box) -> bool:
    reach = box.width / 2 + PLATE_PADDING * bool(box.dims)
    return plate.top < box.y < plate.bottom and plate.left - reach < box.x < plate.right + reach


def _route(chain: list[Box], chains: list[list[Box]]) -> list[Point]:
    """Arrows into one box land side by side, in the order in which they come."""
    source, *lanes, target = chain
    arrivals = sorted(other[-2].x for other in chains if other[-1] is target)
    step = min(12, (target.width - 20) / len(arrivals))
    landing = target.x + step * (arrivals.index(chain[-2].x) - (len(arrivals) - 1) / 2)
    through = [(lane.x, lane.y + drop) for lane in lanes for drop in (0, BOX_HEIGHT)]
    return [(source.x, source.y + BOX_HEIGHT), *through, (landing, target.y)]
