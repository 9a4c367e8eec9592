"""The root page, and what holds from page to page: language, theme, anchor and filter."""

from playwright.sync_api import expect
from tests.support.chromium import launch
from tests.support.sites import page


def tags_of(site):
    tags = page(site, "").css("meta[content]")
    return {tag.attrs.get("property") or tag.attrs["name"]: tag.attrs["content"] for tag in tags}


def test_the_root_page_names_the_league_and_can_be_shared(nba_site):
    tags = tags_of(nba_site)
    address = page(nba_site, "").css_first("[rel=canonical]").attrs["href"]
    assert (tags["og:url"], tags["og:type"]) == (address, "website")
    assert "NBA" in tags["og:title"] and "the NBA" in tags["og:description"]
    assert "robots" not in tags


def test_a_private_site_s_root_page_is_neither_indexed_nor_shared(built_team_site):
    tags = tags_of(built_team_site)
    assert tags.keys() == {"viewport", "description", "robots"}
    assert tags["robots"] == "noindex" and "team" in tags["description"]


def test_the_root_page_remembers_the_chosen_language(visit, base):
    tab = visit("en/about/", locale="en-US")
    tab.get_by_role("link", name="Español").click()
    expect(tab).to_have_url(f"{base}es/about/")
    tab.goto(base, wait_until="commit")
    expect(tab).to_have_url(f"{base}es/")


def test_the_theme_holds_on_a_page_from_the_back_forward_cache(driver, base):
    with launch(driver, ignore_default_args=["--disable-back-forward-cache"]) as caching:
        tab = caching.new_page(color_scheme="light")
        tab.goto(f"{base}en/about/", wait_until="networkidle")
        tab.evaluate("window.cached = true")
        tab.goto(f"{base}en/glossary/", wait_until="networkidle")
        tab.locator("button.theme").click()
        tab.go_back(wait_until="commit")
        state = "[window.cached, document.documentElement.dataset.theme].join()"
        tab.wait_for_function(f"{state} === 'true,dark'", timeout=10_000)


def test_a_translation_opens_at_the_same_anchor_and_filter(visit, base):
    tab = visit("en/players/?q=curry#main")
    tab.get_by_role("link", name="Español").click()
    expect(tab).to_have_url(f"{base}es/players/?q=curry#main")
    expect(tab.locator("tbody tr:visible")).to_have_count(2)
    assert tab.url.endswith("?q=curry#main")


def test_a_translated_post_opens_at_the_same_heading(visit):
    tab = visit("en/posts/rookie-free-throws/")
    heading = tab.locator("article h2").nth(2)
    tab.evaluate("id => location.hash = id", heading.get_attribute("id"))
    tab.get_by_role("link", name="Español").click()
    expect(tab.locator("html")).to_have_attribute("lang", "es")
    expect(heading.and_(tab.locator(":target"))).to_be_in_viewport()
    assert "?" not in tab.url


def test_escape_closes_a_menu_and_returns_to_it(visit):
    tab = visit("en/leaderboards/")
    menu = tab.locator("details.menu").first
    menu.locator("summary").click()
    menu.get_by_role("link").first.focus()
    tab.keyboard.press("Escape")
    expect(menu).not_to_have_attribute("open", "")
    expect(menu.locator("summary")).to_be_focused()
