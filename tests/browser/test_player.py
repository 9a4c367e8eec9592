"""A player's page and its charts."""

import re

import polars as pl
import pytest
from playwright.sync_api import expect
from tests.support.sites import AWKWARD_NAMES

# A long career, and a name that needs the fonts' second files.
JOKIC = "es/players/203999/"


def test_weight_before_and_with_charts_and_no_shift(visit):
    page = visit(JOKIC, width=360)
    sizes = page.evaluate("performance.getEntries().map(e => [e.name, e.encodedBodySize ?? 0])")
    total = sum(size for _, size in sizes)
    charts = sum(size for name, size in sizes if "plotly" in name)
    assert charts > 0 and total - charts <= 250_000 and total <= 700_000
    shift = page.evaluate("""new Promise(done => {
      new PerformanceObserver(list => done(list.getEntries().reduce((sum, e) => sum + e.value, 0)))
        .observe({type: 'layout-shift', buffered: true});
      setTimeout(done, 300, 0);
    })""")
    assert shift < 0.01


def test_a_touch_on_a_chart_scrolls_the_page(visit):
    page = visit(JOKIC, width=360, has_touch=True, is_mobile=True)
    chart = page.locator(".chart").first
    chart.evaluate("chart => chart.scrollIntoView({block: 'center'})")
    before, start = page.evaluate("scrollY"), chart.bounding_box()["y"] + 200
    touch = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 10]):
        points = [{"x": 200, "y": start - 15 * step}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"scrollY > {before + 80}")
    assert page.evaluate("scrollY") > before


def test_a_tooltip_is_in_the_page_s_language(visit):
    page = visit(JOKIC)
    page.locator("#career [data-shot=three] .point").first.hover(force=True)
    expect(page.locator(".hovertext")).to_have_text("2015-16: 28 de 84 (33,3 %)")


def test_the_shot_chart_follows_the_season_and_tells_each_place(visit):
    page = visit("en/players/203999/")
    page.locator("#court select").select_option("2024-25")
    expect(page.locator("#court figcaption")).to_contain_text(
        "2024-25 were shots in the paint: 486"
    )
    own = page.locator("#court .chart").evaluate("chart => chart.data[1]")
    assert all(re.match(r"\d+ of \d+; league, ", text) for text in own["text"])
    assert own["marker"]["size"] == sorted(own["marker"]["size"], reverse=True)


def test_charts_follow_the_theme_and_the_choice_is_kept(visit):
    page = visit(JOKIC, color_scheme="light")
    curve = page.locator("#career .chart .js-line").nth(1)
    expect(curve).to_have_css("stroke", "rgb(11, 99, 182)")
    page.locator("button.theme").click()
    expect(curve).to_have_css("stroke", "rgb(109, 179, 247)")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 28)")


def test_a_chart_that_was_hidden_or_resized_fits_its_box(visit):
    page = visit(JOKIC)
    chart = page.locator(".chart").first
    chart.evaluate("chart => chart.hidden = true")
    page.set_viewport_size({"width": 400, "height": 800})
    chart.evaluate("chart => chart.hidden = false")
    width = chart.evaluate("chart => chart.clientWidth")
    expect(chart.locator("svg").first).to_have_attribute("width", str(width))


def test_the_citation_and_the_csv(visit):
    page = visit("en/players/201939/", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the citation").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert all(part in copied for part in ("Stephen Curry", "June 13, 2026", "/players/201939/"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download these numbers").click()
    rows = pl.read_csv(download.value.path())
    assert rows.filter(season="2015-16", shot="three")["made"].to_list() == [402]


@pytest.mark.parametrize("names", [AWKWARD_NAMES[:3], AWKWARD_NAMES[3:]])
def test_awkward_names_stay_text_in_search_and_charts(host, visit, built_team_site, names):
    at = host(built_team_site)
    page = visit("en/compare/?players=", at=at)
    for name in names:
        page.get_by_label("Add a player").fill(name)
        page.get_by_role("option").filter(has_text=name).click()
    # Two of them have the same letters and digits, and so get an id as namesakes do.
    expect(page.locator("#chosen button")).to_contain_text(names)
    expect(page.locator(".legendtext")).to_contain_text(names)
