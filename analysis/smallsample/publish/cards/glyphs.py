"""Words in the site's display font, as arrays of how much ink each pixel holds."""

from functools import cache
from pathlib import Path

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

type Pixels = NDArray[np.uint8]

FONT = "@fontsource/source-serif-4/files/source-serif-4-{}-600-normal.woff"
# The font comes in a file for each range of letters.
LETTERS = {
    "latin": [(0x0, 0xFF), (0x2000, 0x206F), (0x2212, 0x2212)],
    "latin-ext": [(0x100, 0x2FF)],
    "greek": [(0x370, 0x3FF)],
    "cyrillic": [(0x400, 0x45F)],
}


def draw_word(word: str, size: int, libraries: Path) -> Pixels:
    spelt = "".join(letter if _subset(letter) else anyascii(letter) for letter in word)
    glyphs = [_glyph(letter, size, libraries) for letter in spelt]
    width, margin = sum(advance for _, advance in glyphs), _margin(size)
    ink, left = np.zeros((_height(size), width + 2 * margin + 2), np.uint8), 0
    for glyph, advance in glyphs:
        under = ink[:, left : left + glyph.shape[1]]
        np.maximum(under, glyph, out=under)
        left += advance
    return ink[:, margin : margin + width + 2]


@cache
def _glyph(letter: str, size: int, libraries: Path) -> tuple[Pixels, int]:
    """With a margin on each side, for what overhangs, and how far the next letter is."""
    font = _font(libraries / FONT.format(_subset(letter)), size)
    advance = round(font.getlength(letter))
    image = Image.new("L", (advance + 2 * _margin(size), _height(size)))
    ImageDraw.Draw(image).text((_margin(size), 0), letter, 255, font)
    return np.asarray(image), advance


def _margin(size: int) -> int:
    return size // 4


def _height(size: int) -> int:
    return size * 4 // 3


@cache
def _subset(letter: str) -> str | None:
    holds = (name for name, spans in LETTERS.items() for a, b in spans if a <= ord(letter) <= b)
    return next(holds, None)


@cache
def _font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
