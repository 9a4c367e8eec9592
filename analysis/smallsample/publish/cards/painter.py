"""Painting the pictures that appear when a page is shared."""

import textwrap
from functools import cache
from io import BytesIO
from pathlib import Path
from zlib import Z_RLE

from PIL import Image, ImageDraw

from smallsample.publish.cards.card import Card
from smallsample.publish.cards.glyphs import draw_word
from smallsample.publish.scale import Scale

WIDTH, HEIGHT = 1200, 630
LEFT, RIGHT, SECOND_COLUMN = 84, 1116, 640
DOT = 18
PAPER = "#12161c"
INK, MUTED, ACCENT = range(3)
# A palette holds each colour in these many steps from the paper. Such a file is far quicker
# to write than one in full colour, and a site has thousands.
SHADES = 32


class Painter:
    def __init__(self, libraries: Path, accent: str, heading: str, source: str) -> None:
        self._heading, self._source = heading, source
        self._word = cache(
            lambda word, size, ink: draw_word(word, size, libraries).point(_shades(ink))
        )
        self._canvas = Image.new("P", (WIDTH, HEIGHT))
        self._canvas.putpalette(b"".join(map(_ramp, ("#f2efe9", "#a4adb9", accent))))

    def paint(self, card: Card) -> bytes:
        self._start()
        title = textwrap.shorten(card.title, 52, placeholder="…")
        self._write(title, LEFT, 104, 76 if len(title) < 25 else 1800 // len(title), INK)
        self._write(card.subject, LEFT, 206, 34, MUTED)
        for left, figure, ink in [(LEFT, card.estimate, ACCENT), (SECOND_COLUMN, card.raw, INK)]:
            if figure:
                self._write(figure.label, left, 276, 26, MUTED)
                self._write(figure.value, left, 310, 88, ink)
                self._write(figure.detail, left, 428, 26, MUTED)
        if card.rates:
            self._canvas.paste(_strip(card.rates), (0, 510 - DOT))
        self._write(self._source, LEFT, 560, 24, MUTED)
        return self._png()

    def paint_headline(self, headline: str) -> bytes:
        self._start()
        for number, line in enumerate(textwrap.wrap(headline, 30, max_lines=4, placeholder="…")):
            self._write(line, LEFT, 150 + 88 * number, 66, INK)
        # An emblem of the site's strips, with no figures.
        emblem = _strip({"lower": 0.2, "mean": 0.4, "upper": 0.6, "raw": 0.8})
        self._canvas.paste(emblem, (0, 550 - DOT))
        return self._png()

    def _start(self) -> None:
        self._canvas.paste(0, (0, 0, WIDTH, HEIGHT))
        self._write(self._heading, LEFT, 46, 34, ACCENT)

    def _write(self, text: str, left: int, top: int, size: int, ink: int) -> None:
        for word in text.split():
            self._canvas.paste(drawn := self._word(word, size, ink), (left, top))
            left += drawn.width + size // 5

    def _png(self) -> bytes:
        self._canvas.save(file := BytesIO(), "png", compress_type=Z_RLE)
        return file.getvalue()


def _strip(rates: dict[str, float | None]) -> Image.Image:
    image = Image.new("L", (WIDTH, 2 * DOT + 1))
    scale, pen = Scale.around([rates], *rates), ImageDraw.Draw(image)
    inner = RIGHT - LEFT - 40
    at = {
        name: LEFT + 20 + inner * scale.at(rate) / 100
        for name, rate in rates.items()
        if rate is not None
    }
    pen.line((LEFT, DOT, RIGHT, DOT), _shade(MUTED, 0.3), 3)
    pen.rounded_rectangle((at["lower"], DOT - 14, at["upper"], DOT + 14), 14, _shade(ACCENT, 0.35))
    pen.circle((at["mean"], DOT), DOT, _shade(ACCENT, 1))
    if "raw" in at:
        pen.circle((at["raw"], DOT), DOT, None, _shade(INK, 1), 4)
    return image


def _shade(ink: int, strength: float) -> int:
    return ink * SHADES + round(strength * (SHADES - 1))


@cache
def _shades(ink: int) -> list[int]:
    return [_shade(ink, level / 255) if level else 0 for level in range(256)]


def _ramp(colour: str) -> bytes:
    ends = list(zip(bytes.fromhex(PAPER[1:]), bytes.fromhex(colour[1:]), strict=True))
    return bytes(
        low + (high - low) * step // (SHADES - 1) for step in range(SHADES) for low, high in ends
    )
