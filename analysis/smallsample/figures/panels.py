"""Several figures as one, stacked so that each keeps a phone's full width."""

from collections.abc import Sequence

from smallsample.figures.axes import Spec

# Pixels between two panels, for the upper one's ticks and axis title.
GAP = 72


def stacked(panels: Sequence[Spec]) -> Spec:
    """The builders' figures from top to bottom, with one legend entry for each name."""
    heights = [panel["layout"]["height"] - GAP for panel in panels]
    top = total = sum(heights) + GAP * (len(panels) - 1)
    legend = any(panel["layout"]["showlegend"] for panel in panels)
    layout: Spec = {"height": total + GAP, "showlegend": legend, "hovermode": "closest"}
    traces, shapes, named = [], [], set()
    for number, (panel, height) in enumerate(zip(panels, heights, strict=True), start=1):
        suffix = str(number) if number > 1 else ""
        x, y = f"x{suffix}", f"y{suffix}"
        domain = [(top - height) / total, top / total]
        top -= height + GAP
        layout[f"xaxis{suffix}"] = panel["layout"]["xaxis"] | {"anchor": y}
        layout[f"yaxis{suffix}"] = panel["layout"]["yaxis"] | {"anchor": x, "domain": domain}
        for trace in panel["data"]:
            name = trace.get("name")
            listed = bool(name) and name not in named and trace.get("showlegend", True)
            traces.append(trace | {"xaxis": x, "yaxis": y, "showlegend": listed})
            named.add(name)
        shapes += [
            shape | {"xref": x + shape.get("xref", "x")[1:], "yref": y + shape.get("yref", "y")[1:]}
            for shape in panel["layout"].get("shapes", [])
        ]
    return {"data": traces, "layout": layout | {"shapes": shapes}}
