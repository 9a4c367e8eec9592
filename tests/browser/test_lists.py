"""The home page's lists, the leaderboards and the list of players."""

import re

import polars as pl
import pytest
from playwright.sync_api import expect

SHOWN = "tbody tr:visible a"


def test_the_first_screen_names_the_league_and_the_sport(visit):
    expect(visit("en/", width=360).get_by_text("NBA basketball")).to_be_in_viewport()


def test_the_home_page_s_best_are_the_top_of_its_board_and_their_own_headlines(visit):
    page = visit("en/")
    best = page.locator("#best .ranking").first
    names, rates = best.locator("a").all_inner_texts(), best.locator("strong").all_inner_texts()
    page.get_by_role("link", name="Full leaderboard").first.click()
    expect(page.locator("h1")).to_have_text("Three-point skill, 2025-26")
    assert page.locator(SHOWN).all_inner_texts()[:5] == names
    page.locator(SHOWN).first.click()
    expect(page.locator(".verdict strong")).to_have_text(rates[0])


def test_a_board_shows_the_qualified_until_asked_for_all(visit):
    page = visit("en/leaderboards/")
    gobert = page.get_by_role("row").filter(has_text="Rudy Gobert")
    expect(gobert).to_have_count(0)
    page.get_by_label("All, not only qualified").check()
    expect(gobert).to_contain_text("Guess")
    page.get_by_role("button", name="Made").click()
    expect(page.locator("tbody tr:visible").first).to_contain_text("Kon Knueppel")
    expect(page.locator("tbody tr:visible").first).to_contain_text("273/")


def test_a_board_keeps_its_state_in_the_address_and_downloads_as_filtered(visit, base):
    page = visit("en/leaderboards/")
    page.locator("select[name=team]").select_option("SAS")
    page.get_by_label("Position").select_option("G")
    page.get_by_role("button", name="Made").click()
    names = page.locator(SHOWN).all_inner_texts()
    assert page.url.endswith("?team=SAS&position=G&sort=-made") and 3 < len(names) < 10
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this board").click()
    assert pl.read_csv(download.value.path())["name"].to_list() == names

    shared = visit(page.url.removeprefix(base))
    assert shared.locator(SHOWN).all_inner_texts() == names
    shared.locator("details.menu summary").click()
    shared.get_by_role("link", name="2024-25").click()
    shared.get_by_label("Rookies only").check()
    expect(shared.locator(SHOWN)).to_have_text(["Stephon Castle"])
    shared.get_by_role("link", name="Change").click()
    expect(shared.locator("h1")).to_have_text("Change in threes, 2024-25")
    expect(shared.get_by_label("Rookies only")).to_have_count(0)
    expect(shared.locator(SHOWN).first).to_be_visible()


def test_a_filter_chosen_before_the_script_arrives_holds(visit, base):
    page, held = visit("en/about/"), []
    page.route("**/lists.js*", lambda route: held.append(route))
    with page.expect_request("**/lists.js*"):
        page.goto(f"{base}en/leaderboards/", wait_until="commit")
    page.get_by_label("Rookies only").check()
    page.locator("select[name=team]").select_option("DAL")
    held[0].continue_()
    expect(page).to_have_url(re.compile(r"\?team=DAL&rookies=1$"))
    expect(page.locator(SHOWN).filter(has_text="Cooper Flagg")).to_be_visible()


def test_missing_values_sort_last(visit):
    for order in ("three", "-three"):
        cells = visit(f"en/players/?sort={order}").locator("tbody td:nth-child(2)")
        expect(cells.last).to_have_text("no attempts")
        expect(cells.first).to_contain_text("%")


@pytest.mark.parametrize("path", ["leaderboards/", "teams/", "players/"])
def test_on_a_phone_every_column_can_be_reached_beside_the_name(visit, path):
    page = visit(f"en/{path}", width=360)
    expect(page.get_by_text("Swipe the table")).to_be_visible()
    for head in page.locator("thead th").all():
        head.scroll_into_view_if_needed()
        expect(head).to_be_in_viewport(ratio=0.9)
    expect(page.locator("thead .held")).to_be_in_viewport(ratio=0.9)


def test_going_back_to_a_filtered_list_returns_to_the_same_place(visit):
    page = visit("en/players/")
    page.get_by_label("Position").select_option("C")
    link = page.get_by_role("link", name="Nikola Jokić")
    link.scroll_into_view_if_needed()
    place = link.bounding_box()["y"]
    link.click()
    expect(page.locator("h1")).to_have_text("Nikola Jokić")
    page.go_back(wait_until="networkidle")
    expect(link).to_be_in_viewport()
    assert link.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_teams_come_in_order_of_luck(visit):
    cells = visit("en/teams/").locator("tbody td:nth-child(2)")
    luck = cells.evaluate_all("cells => cells.map(cell => Number(cell.dataset.value))")
    assert len(luck) == 30 and luck == sorted(luck, reverse=True)
