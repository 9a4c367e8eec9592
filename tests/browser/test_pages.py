"""What every kind of page must do."""

import re

import pytest
from playwright.sync_api import expect
from tests.support.reading import ALL_WORDS, UNFOLD, serious_findings
from tests.support.sites import NBA_POSTS

KINDS = [
    *("", "players/", "players/201939/", "players/1629011/", "players/1642264/", "posts/"),
    *("teams/", "teams/bos/", "leaderboards/", "leaderboards/2024-25/change-free-throw/"),
    *("leaderboards/2025-26/making-field-goal/", "compare/", "is-it-real/"),
    *("methods/", "glossary/", "downloads/", "about/"),
    *(f"posts/{slug}/" for slug in NBA_POSTS),
]
ALWAYS_AUDITED = ["", "teams/bos/", "leaderboards/", "posts/playoffs/"]
ENGLISH = re.compile(
    r"\b(the|and|of|with|for|is|to|made|season|players?|chance|first|second|shots?|threes?|"
    r"throws?|rate|skill|data|points|mean|interval|January|April)\b",
    re.IGNORECASE,
)


def on_a_phone(visit, path, language, scheme):
    page = visit(f"{language}/{path}", width=360, color_scheme=scheme)
    page.evaluate(UNFOLD)
    for chart in page.locator(".chart").all():
        drawing = chart.locator("svg").first
        expect(drawing).to_be_visible()
        assert drawing.bounding_box() == pytest.approx(chart.bounding_box(), abs=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".katex-error").count() == 0
    assert page.locator(".math").count() == page.locator(".math .katex").count()
    if language == "es":
        # The downloads page quotes a value of the column `side`.
        words = page.evaluate(ALL_WORDS).replace("(for)", "")
        assert ENGLISH.findall(words) == []
        assert re.findall(r".{0,20}\d%", words) == []
    return page


@pytest.mark.parametrize("path", KINDS)
def test_on_a_phone_in_the_longer_language(visit, axe, path):
    page = on_a_phone(visit, path, "es", "dark")
    if path in ALWAYS_AUDITED:
        assert serious_findings(page, axe) == []


@pytest.mark.release
@pytest.mark.parametrize("path", KINDS)
@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("es", "dark")])
def test_every_kind_of_page_is_accessible(visit, axe, path, language, scheme):
    assert serious_findings(on_a_phone(visit, path, language, scheme), axe) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_open_search_and_the_404_page_are_accessible(visit, axe, scheme):
    page = visit("en/players/2544/", color_scheme=scheme)
    page.locator("[role=combobox]").fill("curry")
    expect(page.locator("[role=option]").first).to_be_visible()
    assert serious_findings(page, axe) == []
    assert serious_findings(visit("lost", status=404, color_scheme=scheme), axe) == []


@pytest.mark.parametrize(("locale", "language"), [("es-MX", "es"), ("en-GB", "en"), ("de", "en")])
def test_the_way_in_follows_the_browser_s_language(visit, base, locale, language):
    expect(visit("", locale=locale)).to_have_url(f"{base}{language}/")


@pytest.mark.parametrize("prefix", ["/", "/another-name/"])
def test_the_same_files_work_under_any_path_404_included(host, visit, womens_site, prefix):
    at = host(womens_site, prefix)
    assert visit("en/players/9020/", at=at).locator(".chart svg").count() > 1
    for path in ("nothing", "a/b/c/d.html", "es/players/0/deep/"):
        page = visit(path, at=at, status=404)
        page.get_by_label("Nombre").last.fill("cora farrow")
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{at}es/players/?q=cora+farrow")
        expect(page.locator("tbody tr:visible")).to_have_count(1)


def test_without_scripts_the_numbers_and_links_are_there(visit):
    page = visit("", java_script_enabled=False)
    page.get_by_role("link", name="English").click()
    page.get_by_role("link", name="Leaderboards").click()
    page.locator("details.menu summary").click()
    page.get_by_role("link", name="2015-16").click()
    page.get_by_role("link", name="Stephen Curry").click()
    expect(page.locator(".verdict")).to_contain_text("We put the real skill at")
    expect(page.get_by_role("cell", name="402/886")).to_be_visible()
    expect(page.locator(".strip").first).to_be_visible()
    expect(page.locator(".chart:visible, button:visible")).to_have_count(0)


def test_a_post_has_its_contents_categories_and_twin(visit):
    page = visit("en/posts/rookie-free-throws/", width=360)
    expect(page.locator(".answer")).to_be_in_viewport()
    page.locator(".toc summary").click()
    page.locator(".toc a").last.click()
    expect(page.locator("h2:target")).to_be_in_viewport()
    category = page.locator(".tag").last.inner_text()
    page.locator(".tag").last.click()
    expect(page.get_by_label("Category")).to_have_value(category)
    expect(page.locator("#post-list > li[hidden]").first).to_be_attached()
    page.get_by_role("link", name="Español").click()
    expect(page.locator("h1")).to_have_text("Artículos")
