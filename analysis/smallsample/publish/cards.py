"""Painting the pictures that appear when a page is shared."""

import textwrap
import zlib
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from anyascii import anyascii

from smallsample.publish.scale import Scale

if TYPE_CHECKING:
    from PIL import Image, ImageFont

SIZE = (1200, 630)
LEFT, RIGHT, SECOND_COLUMN = 84, 1116, 640
PAPER = "#12161c"
INK, MUTED, ACCENT = range(3)
# A palette holds each colour in these many steps from the paper. Such a file is far quicker
# to write than one in full colour, and a site has thousands.
SHADES = 32
FONT = "@fontsource/source-serif-4/files/source-serif-4-{}-600-normal.woff"
# The font comes in a file for each range of letters.
LETTERS = {
    "latin": [(0x0, 0xFF), (0x2000, 0x206F), (0x2212, 0x2212)],
    "latin-ext": [(0x100, 0x2FF)],
    "greek": [(0x370, 0x3FF)],
    "cyrillic": [(0x400, 0x45F)],
}


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    detail: str


@dataclass(frozen=True)
class Card:
    title: str
    subject: str
    estimate: Figure | None = None
    raw: Figure | None = None
    rates: dict[str, float | None] | None = None
    """`mean`, `lower`, `upper` and `raw`, for the strip."""


class Easel:
    def __init__(self, libraries: Path, accent: str, heading: str, source: str) -> None:
        self._libraries, self._heading, self._source = libraries, heading, source
        self._palette = [part for ink in ("#f2efe9", "#a4adb9", accent) for part in _ramp(ink)]
        self._word = cache(self._draw_word)

    def paint(self, card: Card, target: Path) -> None:
        image = self._blank()
        title = textwrap.shorten(card.title, 52, placeholder="…")
        self._write(image, title, LEFT, 104, 76 if len(title) < 25 else 1800 // len(title), INK)
        self._write(image, card.subject, LEFT, 206, 34, MUTED)
        for left, figure, ink in [(LEFT, card.estimate, ACCENT), (SECOND_COLUMN, card.raw, INK)]:
            if figure:
                self._write(image, figure.label, left, 276, 26, MUTED)
                self._write(image, figure.value, left, 310, 88, ink)
                self._write(image, figure.detail, left, 428, 26, MUTED)
        if card.rates:
            _strip(image, card.rates, 510)
        self._write(image, self._source, LEFT, 560, 24, MUTED)
        _save(image, target)

    def paint_headline(self, headline: str, target: Path) -> None:
        image = self._blank()
        for number, line in enumerate(textwrap.wrap(headline, 30, max_lines=4, placeholder="…")):
            self._write(image, line, LEFT, 150 + 88 * number, 66, INK)
        # An emblem of the site's strips, with no figures.
        _strip(image, {"lower": 0.2, "mean": 0.4, "upper": 0.6, "raw": 0.8}, 550)
        _save(image, target)

    def _blank(self) -> "Image.Image":
        from PIL import Image

        image = Image.new("P", SIZE)
        image.putpalette(self._palette)
        self._write(image, self._heading, LEFT, 46, 34, ACCENT)
        return image

    def _write(
        self, image: "Image.Image", text: str, left: int, top: int, size: int, ink: int
    ) -> None:
        for word in text.split():
            drawn = self._word(word, size, ink)
            image.paste(drawn, (left, top))
            left += drawn.width + size // 5

    def _draw_word(self, word: str, size: int, ink: int) -> "Image.Image":
        from PIL import Image, ImageDraw

        word = "".join(letter if _subset(letter) else anyascii(letter) for letter in word)
        runs = [
            (_font(self._libraries / FONT.format(subset), size), "".join(letters))
            for subset, letters in groupby(word, _subset)
        ]
        widths = [font.getlength(run) for font, run in runs]
        mask = Image.new("L", (int(sum(widths)) + 2, size * 4 // 3))
        for place, (font, run) in enumerate(runs):
            ImageDraw.Draw(mask).text((sum(widths[:place]), 0), run, 255, font)
        return Image.frombytes("P", mask.size, mask.tobytes().translate(_shades(ink)))


def _save(image: "Image.Image", target: Path) -> None:
    image.save(target, compress_level=1, compress_type=zlib.Z_RLE)


def _strip(image: "Image.Image", rates: dict[str, float | None], middle: int) -> None:
    from PIL import ImageDraw

    scale, pen = Scale.around([rates], *rates), ImageDraw.Draw(image)
    inner = RIGHT - LEFT - 40
    at = {
        name: LEFT + 20 + inner * scale.at(rate) / 100
        for name, rate in rates.items()
        if rate is not None
    }
    pen.line((LEFT, middle, RIGHT, middle), _shade(MUTED, 0.3), 3)
    band = (at["lower"], middle - 14, at["upper"], middle + 14)
    pen.rounded_rectangle(band, 14, _shade(ACCENT, 0.35))
    pen.circle((at["mean"], middle), 18, _shade(ACCENT, 1))
    if "raw" in at:
        pen.circle((at["raw"], middle), 18, None, _shade(INK, 1), 4)


def _shade(ink: int, strength: float) -> int:
    return ink * SHADES + round(strength * (SHADES - 1))


@cache
def _shades(ink: int) -> bytes:
    return bytes(_shade(ink, level / 255) if level else 0 for level in range(256))


def _ramp(colour: str) -> list[int]:
    ends = list(zip(bytes.fromhex(PAPER[1:]), bytes.fromhex(colour[1:]), strict=True))
    return [
        low + (high - low) * step // (SHADES - 1) for step in range(SHADES) for low, high in ends
    ]


@cache
def _subset(letter: str) -> str | None:
    holds = (name for name, spans in LETTERS.items() for a, b in spans if a <= ord(letter) <= b)
    return next(holds, None)


@cache
def _font(file: Path, size: int) -> "ImageFont.FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
