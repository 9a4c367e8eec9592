"""Words in the site's display font, as images of how much ink each pixel holds."""

from functools import cache, partial
from itertools import groupby
from pathlib import Path

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

FONT = "@fontsource/source-serif-4/files/source-serif-4-{}-600-normal.woff"
# The font comes in a file for each range of letters.
LETTERS = {
    "latin": [(0x0, 0xFF), (0x2000, 0x206F), (0x2212, 0x2212)],
    "latin-ext": [(0x100, 0x2FF)],
    "greek": [(0x370, 0x3FF)],
    "cyrillic": [(0x400, 0x45F)],
}
_font = cache(partial(ImageFont.truetype, layout_engine=ImageFont.Layout.BASIC))


def draw_word(word: str, size: int, libraries: Path) -> Image.Image:
    spelt = "".join(letter if _subset(letter) else anyascii(letter) for letter in word)
    ink, left = Image.new("L", (2 * size * len(spelt) + 2, size * 4 // 3)), 0
    for subset, letters in groupby(spelt, _subset):
        font, run = _font(libraries / FONT.format(subset), size), "".join(letters)
        ImageDraw.Draw(ink).text((left, 0), run, 255, font)
        left += round(font.getlength(run))
    return ink.crop((0, 0, left + 2, ink.height))


@cache
def _subset(letter: str) -> str | None:
    holds = (name for name, spans in LETTERS.items() for a, b in spans if a <= ord(letter) <= b)
    return next(holds, None)
