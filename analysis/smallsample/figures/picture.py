"""A matplotlib figure as an SVG that is the same on every run."""

import io
import re

from matplotlib import pyplot, rc_context
from matplotlib.figure import Figure

from smallsample.figures.axes import Spec

PIXELS_PER_POINT = 96 / 72


def picture(figure: Figure) -> Spec:
    """The `svg`, with its `width` and `height` in pixels."""
    file = io.StringIO()
    # Text stays text, so that its words can be translated. Without a salt, ids are random.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "smallsample"}):
        undated = {"Date": None, "Creator": None}
        figure.savefig(file, format="svg", bbox_inches="tight", dpi=192, metadata=undated)
    pyplot.close(figure)
    svg = file.getvalue()
    width, height = re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0]
    return {
        "svg": svg[svg.index("<svg") :],
        "width": round(float(width) * PIXELS_PER_POINT),
        "height": round(float(height) * PIXELS_PER_POINT),
    }
