"""The search field on every page."""

import re

import pytest
from playwright.sync_api import expect

FINDS = {
    "Jokic": "Nikola Jokić",
    "jokci": "Nikola Jokić",
    "luka doncic": "Luka Dončić",
    "Schroder": "Dennis Schröder",
    "Gilgeous-Alexander": "Shai Gilgeous-Alexander",
    "De’Aaron": "De'Aaron Fox",
    "lebr": "LeBron James",
    "le bron": "LeBron James",
    "Antetokumpo": "Giannis Antetokounmpo",
    "curry steph": "Stephen Curry",
    "wembanyana": "Victor Wembanyama",
    "sga": "Shai Gilgeous-Alexander",
    "kd": "Kevin Durant",
    "mike porter": "Michael Porter Jr.",
    "cameron thomas": "Cam Thomas",
    "tatum jason": "Jayson Tatum",
    "kobe": "Kobe Bryant",
}
STRANGERS = ["michael jordan", "Larry Bird", "magic johnson", "jason williams", "qqqqzzzz"]


def test_the_right_player_comes_first_or_nobody_does(visit):
    page = visit("en/")
    field, options = page.get_by_role("combobox"), page.get_by_role("option")
    announced = page.locator("[role=search] [aria-live]")
    for typed, name in FINDS.items():
        field.fill("")
        field.fill(typed)
        expect(options.first).to_contain_text(name)
    expect(announced).to_have_text(f"{options.count()} matches")
    for typed in STRANGERS:
        field.fill("")
        field.fill(typed)
        expect(options).to_have_text("No match")
        expect(announced).to_have_text("No match")


@pytest.mark.parametrize("typed", ["boston", "BOS", "celtcis"])
def test_a_team_is_found_by_city_code_or_name(visit, base, typed):
    page = visit("en/glossary/")
    page.get_by_role("combobox").fill(typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{base}en/teams/bos/")


@pytest.mark.parametrize("width", [360, 1280])
def test_search_by_keyboard_finds_players_and_posts(visit, base, width):
    page = visit("es/glossary/", width=width)
    page.keyboard.press("/")
    page.keyboard.type("curry")
    expect(page.get_by_role("option").nth(1)).to_contain_text("Seth Curry")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Seth Curry")
    expect(page.locator("input[role=combobox]")).to_be_attached()
    page.keyboard.press("Control+k")
    page.keyboard.type("novatos")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"{base}es/posts/"))
