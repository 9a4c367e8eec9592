"""Search, leaderboards, comparison and the calculator."""

import re

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect
from scipy.stats import norm

from smallsample.models.skill import update_skill

FINDS = {
    "Jokic": "Nikola Jokić",
    "luka doncic": "Luka Dončić",
    "Schroder": "Dennis Schröder",
    "Gilgeous-Alexander": "Shai Gilgeous-Alexander",
    "De’Aaron": "De'Aaron Fox",
    "lebr": "LeBron James",
    "Antetokumpo": "Giannis Antetokounmpo",
    "curry steph": "Stephen Curry",
    "wembanyana": "Victor Wembanyama",
}
TOLERANCE = 0.0005
"""What the calculator's page states."""


@pytest.fixture(scope="module")
def belief(nba_site):
    rows = pl.read_csv(nba_site / "_site/downloads/players/estimates.csv")
    return lambda **who: rows.filter(**who).select("logit_mean", "logit_sd").row(0)


def test_search_puts_the_right_player_first(visit):
    page = visit("en/")
    for typed, name in FINDS.items():
        page.get_by_role("combobox").fill(typed)
        expect(page.get_by_role("option").first).to_contain_text(name)
    page.get_by_role("combobox").fill("qqqqzzzz")
    expect(page.get_by_role("option")).to_have_text("Nothing found")


@pytest.mark.parametrize("width", [360, 1280])
def test_search_by_keyboard_finds_players_and_posts(visit, base, width):
    page = visit("es/glossary/", width=width)
    page.keyboard.press("/")
    page.keyboard.type("curry")
    expect(page.get_by_role("option").nth(1)).to_contain_text("Seth Curry")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Seth Curry")
    page.wait_for_load_state("networkidle")
    page.keyboard.press("Control+k")
    page.keyboard.type("novatos")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"{base}es/posts/"))


def test_compare_gives_the_chance_of_being_better_and_can_be_shared(visit, base, belief):
    page = visit("en/compare/?players=2544,nobody")
    expect(page.locator("#verdict")).to_contain_text("Add another player")
    page.get_by_label("Add a player").fill("jokic")
    page.keyboard.press("Enter")
    (one, one_sd), (other, other_sd) = (belief(player_id=i, shot="three") for i in (2544, 203999))
    chance = norm.cdf(abs(one - other) / np.hypot(one_sd, other_sd))
    expect(page.locator("#verdict")).to_contain_text(f"is {chance:.0%}.")
    for typed in ("doncic", "kobe bryant"):
        page.get_by_label("Add a player").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Add a player")).to_have_value("")
    expect(page.get_by_label("Add a player")).to_be_disabled()
    page.get_by_text("Free throws").click()
    assert page.url == f"{base}en/compare/?players=2544,203999,1629029,977&shot=free_throw"
    page.get_by_role("link", name="Español").click()
    expect(page.locator(".legendtext")).to_have_count(4)
    expect(page.locator("#verdict")).to_contain_text("superar al resto en tiros libres")
    page.get_by_role("button", name="Quitar a Kobe Bryant").click()
    expect(page.locator("#standings tr")).to_have_count(3)


def test_the_calculator_moves_with_the_numbers_and_refuses_impossible_ones(visit, belief):
    page = visit("en/is-it-real/")
    expect(page.locator("#verdict")).to_contain_text("an unknown player")
    page.get_by_label("Player (optional)").fill("lebron")
    page.keyboard.press("Enter")
    page.get_by_label("Attempts").fill("100")
    page.get_by_label("Made").fill("60")
    mean, _, _ = update_skill(*belief(player_id=2544, shot="three"), 60, 100)
    expect(page.locator("#after")).to_have_text(f"{mean:.1%}")
    assert page.url.endswith("?player=2544&shot=three&made=60&attempts=100")
    for made, said in (("101", "cannot be more"), ("1.5", "whole numbers"), ("", "whole numbers")):
        page.get_by_label("Made").fill(made)
        expect(page.locator("#verdict")).to_contain_text(said)
        expect(page.locator("#result")).to_be_hidden()


def test_the_calculator_agrees_with_python(visit, base):
    page, rng = visit("en/is-it-real/"), np.random.default_rng(7)
    for attempts in (0, 1, 15, 400, 5000, 100_000):
        for made in {0, int(rng.integers(attempts + 1)), attempts}:
            prior = [rng.uniform(-1.5, 2.5), rng.uniform(0.03, 0.8)]
            found = page.evaluate(
                f"async (given) => (await import('{base}assets/posterior.js')).update(...given)",
                [prior, made, attempts, 0.9],
            )
            got = [found[key] for key in ("mean", "lower", "upper")]
            assert got == pytest.approx(update_skill(*prior, made, attempts), abs=TOLERANCE)
