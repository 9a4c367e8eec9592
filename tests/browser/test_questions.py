"""A beat writer's questions, each answered within three taps of the home page."""

import re

import pytest
from playwright.sync_api import expect


def tap(page, *links):
    assert len(links) <= 3
    for link in links:
        page.get_by_role("link", name=link, exact=True).first.click()


def search(page, typed):
    page.get_by_role("combobox").fill(typed)
    page.get_by_role("option").first.click()


@pytest.fixture
def home(visit):
    return visit("en/", width=360)


def test_is_this_team_s_start_real_and_are_its_opponents_just_missing(home):
    tap(home, "Teams", "Boston Celtics")
    expect(home.locator(".verdict")).to_contain_text(re.compile(r"skill predicts \d\d\.\d%.*uck"))
    expect(home.locator("#opponents")).to_contain_text(
        re.compile("Without luck.*usually lasts", re.S)
    )
    home.locator("#roster").get_by_role("link", name="Jaylen Brown").click()
    tap(home, "BOS")
    expect(home.locator("h1")).to_have_text("Boston Celtics")


def test_how_has_he_shot_since_the_trade(home):
    search(home, "kennard")
    expect(home.locator(".traded").first).to_contain_text(re.compile(r"threes with LAL\. That is"))


def test_does_he_shoot_worse_in_the_playoffs(home):
    search(home, "stephen curry")
    expect(home.locator("#playoffs")).to_contain_text("488 of 1,242 on threes in the playoffs")
    expect(home.locator("#playoffs")).to_contain_text("within what luck alone gives")


@pytest.mark.parametrize(("link", "title"), [("At the rim", "at the rim"), ("Corners", "corner")])
def test_who_is_best_from_a_zone(home, link, title):
    tap(home, "Leaderboards", link)
    expect(home.locator("h1")).to_contain_text(title)
    assert home.locator("tbody tr:visible").count() > 100


def test_are_curry_s_threes_harder_than_kennard_s(home):
    tap(home, "Leaderboards", "Difficulty")
    expect(home.locator("h1")).to_have_text("The hardest threes, 2025-26")
    names = home.locator("tbody tr:visible a").all_inner_texts()
    assert names.index("Stephen Curry") < 20 < names.index("Luke Kennard")
