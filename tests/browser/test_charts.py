"""Charts of every kind in a post: drawn, found in, saved, printed, and failing."""

import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect
from tests.support.sites import AWKWARD_NAMES, CHECKOUT, run, write, write_post

MARKS = {
    "violin": ".violin",
    "heatmap": ".hm image",
    "facets": ".bars .point",
    "dates": ".js-line",
    "polar": ".polar .js-line",
    "space": "canvas",
    "states": ".choroplethlocation",
    "frames": ".slider-group",
    "table": ".column-cell",
}
FRONT = """study: gallery
words: {axis: Makes & misses, found: "made {rate:pct}.", table.players: All., column.rate: Rate.}
parameters:
  figures: """
NOTE_TEXT_IN_IMAGES = """window.written = [];
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
  written.push(text);
  fillText.call(this, text, ...place);
};"""
LIGHT_ACCENT, DARK_ACCENT = "rgb(11, 99, 182)", "rgb(109, 179, 247)"


def chart(name, more=""):
    return f'<< chart("{name}", title="The {name}", alt="{name}"{more}) >>\n\n'


@pytest.fixture(scope="module")
def site(host, built_team_site, tmp_path_factory):
    site = shutil.copytree(built_team_site, tmp_path_factory.mktemp("charts") / "site")
    write(site, "analysis/studies/gallery.py", (CHECKOUT / "tests/figures/gallery.py").read_text())
    write_post(site, "every-kind", "".join(map(chart, MARKS)), FRONT + str([*MARKS]))
    folded = f"<details><summary>More</summary>\n\n{chart('dates')}</details>"
    findable = "".join(chart(name, ', find="found"') for name in ("rows", "points"))
    body = findable + chart("picture") + folded
    write_post(site, "plain", body, FRONT + "[rows, points, picture, dates]")
    run(site, "build")
    return host(site)


@pytest.fixture(scope="module")
def base(site):
    return site


def figure(page, name):
    return page.locator("figure", has_text=f"The {name}")


def test_every_kind_of_trace_is_drawn_as_itself(visit):
    page = visit("es/posts/every-kind/")
    for name, mark in MARKS.items():
        expect(figure(page, name).locator(mark).first).to_be_attached()
    expect(figure(page, "dates").locator(".xtick").first).to_contain_text("ene")
    expect(figure(page, "dates").locator(".ytick").first).to_contain_text("$")


def test_a_page_and_a_site_hold_only_the_bundle_that_they_need(visit, built_team_site):
    loaded = visit("en/posts/plain/").evaluate("performance.getEntries().map(e => e.name)")
    assert [name.rpartition("/")[2] for name in loaded if "plotly" in name] == [
        "plotly-basic.min.js"
    ]
    vendor = built_team_site / "_site/assets/vendor"
    assert [path.name for path in vendor.glob("plotly*")] == ["plotly-basic.min.js"]


@pytest.mark.parametrize(("language", "tick"), [("en", "76.2%"), ("es", "76,2\xa0%")])
def test_close_ticks_are_distinct(visit, language, tick):
    points = figure(visit(f"{language}/posts/plain/"), "points")
    for axis in "xy":
        ticks = points.locator(f".{axis}tick").all_text_contents()
        assert len(set(ticks)) == len(ticks) > 3
    assert tick in points.locator(".xtick").all_text_contents()


@pytest.mark.parametrize(
    ("name", "mark"), [("rows", ".ytick:first-child"), ("points", ".annotation")]
)
def test_anyone_can_be_found_by_name(visit, name, mark):
    found = figure(visit("en/posts/plain/", width=360), name)
    for typed, player in (("eva r", "Eva Roth"), ("alert", AWKWARD_NAMES[0])):
        found.get_by_role("combobox").fill(typed)
        found.get_by_role("option", name=player).click()
        expect(found.locator(".found")).to_contain_text(f"{player}: made 7")
        expect(found.locator(mark).filter(has_text=player)).to_have_count(1)


@pytest.mark.parametrize("name", ["points", "picture"])
def test_a_saved_image_is_light_and_carries_its_title_source_and_date(visit, name):
    page = visit("en/posts/plain/", color_scheme="dark")
    page.evaluate(f"() => {{{NOTE_TEXT_IN_IMAGES}}}")
    with page.expect_download() as download:
        figure(page, name).get_by_role("button", name="Save this chart").click()
    written = page.evaluate("written")
    assert f"The {name}" in written
    assert any("February 4, 2026" in line for line in written)
    with Image.open(download.value.path()) as image:
        assert image.getpixel((0, 0))[:3] == (255, 255, 255)
        middle = image.crop((0, 300, image.width, image.height - 300)).convert("L")
        assert middle.getextrema()[0] < 150


def test_a_picture_s_words_are_translated(visit, site):
    svg = visit("en/posts/plain/").request.get(f"{site}en/posts/plain/figures/picture.svg").text()
    assert ">Makes &amp; misses<" in svg


def test_charts_print_in_light_colours_even_from_a_closed_fold(visit):
    page = visit("en/posts/plain/", color_scheme="dark")
    line = figure(page, "dates").locator(".js-line")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(line).to_have_css("stroke", LIGHT_ACCENT)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.get_by_text("More", exact=True).click()
    expect(line).to_have_css("stroke", DARK_ACCENT)


@pytest.mark.parametrize("blocked", ["**/rows.json", "**/plotly-*"])
def test_a_chart_that_fails_to_load_says_so_and_can_be_retried(browser, site, blocked):
    with browser.new_context() as context:
        page = context.new_page()
        page.route(blocked, lambda route: route.abort())
        page.goto(f"{site}en/posts/plain/")
        rows = figure(page, "rows")
        expect(rows.get_by_role("alert")).to_contain_text("could not be loaded")
        page.unroute(blocked)
        rows.get_by_role("button", name="Try again").click()
        expect(rows.locator(".point")).to_have_count(2)
        expect(rows.get_by_role("alert")).to_have_count(0)
