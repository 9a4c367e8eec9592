from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from tests.support.sites import CHECKOUT

from smallsample.project.site import Site
from smallsample.project.tools.browser_libraries import browser_libraries
from smallsample.publish.cards.card import Card, Figure
from smallsample.publish.cards.glyphs import FONT, draw_word
from smallsample.publish.cards.painter import Painter

FIGURE = Figure("Skill", "37.0%", "35.0% to 38.9%")
RATES = {"mean": 0.37, "lower": 0.35, "upper": 0.389, "raw": 1.0}


@pytest.fixture(scope="module")
def libraries():
    return browser_libraries(Site(CHECKOUT))


@pytest.mark.parametrize("word", ["Wolff", "Núñez", "37.0%"])
def test_a_word_drawn_in_runs_of_letters_is_the_font_s_own(libraries, word):
    ours = np.asarray(draw_word(word, 76, libraries))
    font = ImageFont.truetype(libraries / FONT.format("latin"), 76, layout_engine=0)
    whole = Image.new("L", ours.shape[::-1])
    ImageDraw.Draw(whole).text((0, 0), word, 255, font)
    assert np.abs(ours - np.asarray(whole, int)).mean() < 0.5


@pytest.mark.parametrize("name", ["Nikola Jokić", "姚明", "W" * 24, "\u200b"])
def test_a_card_is_a_png_that_owes_nothing_to_the_one_before(libraries, name):
    painter, card = (
        Painter(libraries, "#6db3f7", "Site", "Data"),
        Card(name, "Threes", FIGURE, rates=RATES),
    )
    first = painter.paint(card)
    painter.paint_headline("Something else, and long enough to fill the card")
    assert painter.paint(card) == first
    picture = Image.open(BytesIO(first)).convert("RGB")
    assert picture.size == (1200, 630) and picture.getpixel((1199, 629)) == (0x12, 0x16, 0x1C)
    assert (0x6D, 0xB3, 0xF7) in {colour for _, colour in picture.getcolors()}
