"""The home page's lists and the leaderboards."""

from playwright.sync_api import expect


def test_the_home_page_s_notable_lists_lead_to_players(visit):
    page = visit("en/")
    assert page.locator(".ranking").count() == 15
    rates = page.locator(".ranking").first.locator("strong").all_inner_texts()
    assert rates == sorted(rates, reverse=True)
    name = page.locator(".fallers a").first.inner_text()
    page.locator(".fallers a").first.click()
    expect(page.locator("h1")).to_have_text(name)


def test_a_leaderboard_sorts_filters_and_keeps_its_state_in_the_address(visit, base):
    page = visit("en/leaderboards/")
    names = page.locator("tbody tr:visible a")
    expect(names).to_have_count(582)
    page.get_by_label("Team").select_option("SAS")
    page.get_by_label("Position").select_option("G")
    page.get_by_label("Rookies only").check()
    page.get_by_role("button", name="Made").click()
    expect(names.first).to_have_text("Dylan Harper")
    assert page.url.endswith("?team=SAS&position=G&rookies=1&sort=-attempts")

    shared = visit(page.url.removeprefix(base))
    assert shared.locator("tbody tr:visible a").all_inner_texts() == names.all_inner_texts()
    shared.locator(".menu summary").click()
    shared.get_by_role("link", name="2024-25").click()
    shared.wait_for_load_state("networkidle")
    shared.get_by_role("link", name="Warm-up").click()
    expect(shared.locator("tbody tr:visible a").first).to_have_text("Stephon Castle")
    expect(shared.locator("tbody tr:visible .strip").first).to_be_visible()


def test_missing_values_sort_last(visit):
    for order in ("raw", "-raw"):
        cells = visit(f"en/leaderboards/?sort={order}").locator("tbody td:nth-child(5)")
        assert cells.first.inner_text().endswith("%") and cells.last.inner_text() == "–"
