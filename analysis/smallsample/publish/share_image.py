"""The picture that appears when a page is shared: one for the site and one for each post."""

import textwrap
from itertools import groupby
from pathlib import Path

from smallsample.publish.edition import Edition
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.post_text import PostText

SIZE = (1200, 630)
MARGIN = 84
PAPER, INK = "#12161c", "#f2efe9"
FONT = "@fontsource/source-serif-4/files/source-serif-4-{}-600-normal.woff"


def share_image_part(edition: Edition, posts: list[PostText]) -> Path:
    headlines = {"": edition.catalogue.text("site.tagline")}
    headlines |= {f"posts/{post.slug}/": post.title for post in posts}

    def fill(part: Part) -> None:
        for path, headline in headlines.items():
            _draw(edition, headline, part.path(f"{edition.language}/{path}share.png"))

    publication = edition.publication
    inputs = [headlines, edition.title, publication.options.theme, str(publication.libraries)]
    return cached_part(publication.site, f"share-{edition.language}", inputs, fill)


def _draw(edition: Edition, headline: str, target: Path) -> None:
    from PIL import Image, ImageDraw, ImageFont

    accent = edition.publication.options.theme.dark_accent
    image = Image.new("RGB", SIZE, PAPER)
    pen = ImageDraw.Draw(image)

    def write(text: str, top: int, size: int, colour: str) -> None:
        left = float(MARGIN)
        # The font comes in two files, and letters such as ć are in the second.
        for extended, letters in groupby(text, lambda letter: "\u0100" <= letter <= "\u02ff"):
            file = edition.publication.libraries / FONT.format("latin-ext" if extended else "latin")
            font, run = ImageFont.truetype(file, size), "".join(letters)
            pen.text((left, top), run, colour, font)
            left += font.getlength(run)

    write(edition.title, 60, 44, accent)
    for number, line in enumerate(textwrap.wrap(headline, 30, max_lines=4, placeholder="…")):
        write(line, 160 + 80 * number, 66, INK)
    pen.line((MARGIN, 550, SIZE[0] - MARGIN, 550), "#39414d", 3)
    pen.rounded_rectangle((330, 536, 690, 564), 14, "#2c4a68")
    pen.circle((510, 550), 19, accent)
    pen.circle((900, 550), 17, PAPER, "#a4adb9", 5)
    image.save(target, compress_level=3)
