"""What every figure shares: colours by role, and words by key.

Fonts, grids and tooltips are set in the browser (`site/scripts/chart-theme.js`), where the theme is
known, so a figure holds only its marks and axes.
"""

import html

# The browser swaps each for the current theme's colour.
COLOURS = {"estimate": "var(--accent)", "contrast": "var(--contrast)", "raw": "var(--raw)"}
BANDS = {role: colour.replace(")", "-band)") for role, colour in COLOURS.items()}
GUIDE = "var(--muted)"


def word(key: str) -> str:
    """Stands for the post's or the catalogue's text of that key, in the reader's language."""
    return f"⟦{key}⟧"


def literal(text: str) -> str:
    """Text from the data, such as a name, so that plotly shows it and never interprets it."""
    return html.escape(text, quote=False).translate({ord(c): f"&#{ord(c)};" for c in "$%⟦"})
