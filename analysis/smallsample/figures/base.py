"""What every figure shares: colours by role, words by key, and the export to JSON.

Fonts, grids and tooltips are set in the browser (`site/scripts/charts.js`), where the theme is
known, so a figure holds only its marks and axes.
"""

import html
import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import plotly.graph_objects as go

type Figure = dict[str, Any] | go.Figure

# The browser swaps each for the current theme's colour.
ESTIMATE = "var(--accent)"
ESTIMATE_BAND = "var(--accent-band)"
CONTRAST = "var(--contrast)"
CONTRAST_BAND = "var(--contrast-band)"
RAW = "var(--raw)"
RAW_BAND = "var(--raw-band)"
GUIDE = "var(--muted)"


def word(key: str) -> str:
    """Stands for the post's or the catalogue's text of that key, in the reader's language."""
    return f"⟦{key}⟧"


def literal(text: str) -> str:
    """Text from the data, such as a name, so that plotly shows it and never interprets it."""
    return html.escape(text, quote=False).translate({ord(c): f"&#{ord(c)};" for c in "$%⟦"})


def figure_json(figure: Figure, table: str) -> str:
    import plotly.io

    spec = json.loads(plotly.io.to_json(figure, validate=False, engine="json"))
    layout = spec.get("layout", {})
    layout.pop("template", None)
    return json.dumps({"data": spec["data"], "layout": layout, "table": table}, ensure_ascii=False)
