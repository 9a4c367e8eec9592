from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from smallsample.figures.diagram import diagram_svg
from smallsample.figures.diagram_placement import WIDTH, arrange


def node(name, dims=(), kind="free"):
    return {"name": name, "kind": kind, "distribution": "Normal", "dims": list(dims)}


@st.composite
def graphs(draw):
    names = [f"v{number}" for number in range(draw(st.integers(2, 12)))]
    dims = st.sampled_from([(), ("player",), ("season",)])
    pairs = st.sampled_from(list(combinations(names, 2)))
    edges = draw(st.lists(pairs, unique=True, max_size=14))
    return {"nodes": [node(name, draw(dims)) for name in names], "edges": edges}


@settings(derandomize=True, max_examples=150, deadline=None)
@given(graphs())
def test_boxes_stay_apart_inside_the_picture_with_parents_above(graph):
    placement = arrange(graph, {one["name"]: 90 for one in graph["nodes"]})
    boxes = placement.boxes
    assert all(boxes[parent].y < boxes[child].y for parent, child in graph["edges"])
    assert all(box.width / 2 <= box.x <= WIDTH - box.width / 2 for box in boxes.values())
    for a, b in combinations(boxes.values(), 2):
        assert a.row != b.row or abs(a.x - b.x) > (a.width + b.width) / 2
    for box in boxes.values():
        around = {
            plate.dims
            for plate in placement.plates
            if plate.left < box.x < plate.right and plate.top < box.y < plate.bottom
        }
        assert around == ({box.dims} if box.dims else set())


def test_names_stay_text_and_plates_give_their_size():
    name = "<script>$x$"
    nodes = [node(name), node("y", ["player"], "observed")]
    svg = diagram_svg({"nodes": nodes, "edges": [[name, "y"]], "sizes": {"player": 92}})
    assert {name, "player (92)", "~ Normal"} <= set(ElementTree.fromstring(svg).itertext())
    assert "$" not in svg
