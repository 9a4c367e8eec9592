"""The post in showcase/, which uses every feature, and the writing guide's second walk-through."""

import re
import shutil
from pathlib import Path

import polars as pl
import pytest
from playwright.sync_api import expect
from tests.support.reading import serious_findings
from tests.support.sites import ADDRESS, copy_from_guide, edit, page, run, text_of

POST = "en/posts/showcase/"
COLOURS = "node => ['color', 'backgroundColor'].map(name => getComputedStyle(node)[name])"


@pytest.fixture(scope="module")
def site(built_team_site, tmp_path_factory):
    site = shutil.copytree(built_team_site, tmp_path_factory.mktemp("showcase") / "site")
    shutil.copytree(Path(__file__).with_name("showcase"), site, dirs_exist_ok=True)
    copy_from_guide(site, "analysis/studies/hot_starts.py", "site/posts/hot-starts/")
    said = run(site, "build").stderr
    assert "warns" not in said and "ignoring" not in said
    return site


@pytest.fixture(scope="module")
def base(host, site):
    return host(site)


def lightness(colour):
    channels = [float(number) for number in re.findall(r"[\d.]+", colour)[:3]]
    return sum(channels) / (3 if colour.startswith("color(") else 3 * 255)


def test_the_second_walk_through_builds_as_written(site):
    shooters = pl.read_csv(site / "_site/downloads/hot-starts/shooters.csv")
    hottest, text = shooters.head(5), text_of(site, "en/posts/hot-starts")
    assert f"made {hottest['made'].sum() / hottest['attempts'].sum():.1%} of their threes" in text
    # The made-up players all shoot alike, so pooling must narrow their spread.
    assert shooters["skill"].std() < shooters["raw"].std() / 2
    assert "Efron and Morris (1975) predicted" in text
    assert "311–19" in text_of(site, "en/posts/hot-starts", "#refs")


def test_front_matter_citations_and_code(site):
    heading, text = text_of(site, POST, ".post-heading"), text_of(site, POST, ".prose")
    assert re.search(r"With emphasis, and a rate of \d\d\.\d%", heading)
    assert "Ana Núñez (Club Norte)" in heading and "Updated January 5, 2027" in heading
    assert "An abstract, in markdown." in text
    assert "Shrinkage is old [1]." in text and "References [1] Bradley Efron" in text
    assert re.search(r"Section.1, Tip.1, Figure.1, Figure.2, Table.1 and Equation.1", text)
    assert "Inline, 1 << 3 and [[a|b]] are code, where he is prose." in text
    assert page(site, "en/posts").css_first(".thumbnail").attributes["alt"] == "Half a court"
    assert not list(site.glob("_site/**/*.qmd"))


def test_only_a_post_that_uses_a_feature_loads_its_files(site):
    def loaded(path):
        return set(re.findall(r"assets/quarto/(?:[\w-]+/)*([\w.-]+)", page(site, path).html))

    assert {"features.css", "mermaid.min.js", "glightbox.min.js"} <= loaded(POST)
    assert loaded("en/posts/hot-starts") == {"features.css"}
    assert loaded("en/posts/league-free-throws") == loaded("en/players/cleo-park") == set()


def test_the_other_edition_lists_a_post_in_one_language(site, visit, base):
    assert "Everything at once (en inglés)" in (site / "_site/es/feed.xml").read_text()
    for path in ("es/", "es/posts/"):
        card = visit(path).get_by_role("listitem").filter(has_text="Everything at once")
        expect(card).to_contain_text("En inglés")
    card.get_by_role("link", name="Everything at once").click()
    expect(card.page).to_have_url(base + POST)
    card.page.get_by_role("link", name="ES:").click()
    card.page.get_by_role("link", name="Leerlo en inglés").click()
    expect(card.page).to_have_url(base + POST)


def test_every_unresolved_reference_is_traced_to_its_line(site, tmp_path):
    site = shutil.copytree(site, tmp_path / "site")
    edit(site, "site/posts/showcase/en.qmd", "[@efron1975,", "[@efron1957,")
    edit(site, "site/posts/showcase/_code.qmd", "is prose.", "is prose, as @fig-lost shows.")
    lines = (site / "site/posts/showcase/en.qmd").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "efron1957" in text)
    said = run(site, "build", ok=False).stderr
    assert f"site/posts/showcase/en.qmd, line {line}: the citation @efron1957" in said
    assert "site/posts/showcase/_code.qmd, line 3: @fig-lost refers to nothing" in said


def test_a_warning_of_quarto_s_is_given_at_its_line(site, tmp_path):
    site = shutil.copytree(site, tmp_path / "site")
    edit(site, "site/posts/showcase/_code.qmd", "## Code", "::: {.callout-nte}\n{{< lost >}}\n:::")
    said = run(site, "build").stderr
    assert "_code.qmd, line 1: Quarto warns: 'callout-nte' is no kind of callout" in said
    assert "_code.qmd, line 2: Quarto warns: Shortcode 'lost' not found" in said


def test_folds_tabs_lightbox_and_annotations_answer_the_reader(visit):
    post = visit(POST)
    expect(post.get_by_text("In front of the fold.")).to_be_visible()
    expect(post.get_by_text("Behind the fold.")).to_be_hidden()
    post.locator("#tip-folded summary").click()
    expect(post.get_by_text("Behind the fold.")).to_be_visible()

    expect(post.locator(".violinlayer path").first).to_be_visible()
    expect(post.get_by_text("About the heatmap.")).to_be_hidden()
    post.get_by_role("tab", name="Violin").first.press("ArrowRight")
    expect(post.get_by_text("About the heatmap.")).to_be_visible()
    assert post.locator(".heatmaplayer image").bounding_box()["width"] > 400
    assert post.locator("svg.mermaid-js").bounding_box()["width"] > 200
    expect(post.locator("svg.mermaid-js")).to_contain_text("Tallies")

    post.locator(".code-annotation-anchor").last.click()
    expect(post.locator(".marked")).to_have_text(
        [re.compile("seed = 1"), "A value from the study."]
    )
    post.locator("a.lightbox").click()
    expect(post.locator(".gslide-image img")).to_be_visible()


def test_code_a_citation_and_a_heading_can_be_taken_away(visit, base):
    post = visit(POST, permissions=["clipboard-read", "clipboard-write"])

    def copied(button):
        button.click()
        expect(post.get_by_role("button", name="Copied").last).to_be_visible()
        return post.evaluate("navigator.clipboard.readText()")

    code = copied(post.locator(".copyable button").first)
    assert code == "eight = 1 << 3\nif eight:\n    seed = 1"
    citation = copied(post.locator(".post-ending button"))
    assert citation.startswith("Ana Núñez and Bea O'Neil, “Everything at once”, Small Sample")
    assert citation.endswith(ADDRESS + POST)
    post.get_by_role("link", name="Link to “Tabs”").click()
    expect(post).to_have_url(f"{base}{POST}#tabs")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_it_fits_and_follows_the_theme(visit, axe, width, scheme):
    post, wide = visit(POST, width=width, color_scheme=scheme), width > 1000
    assert post.evaluate("document.documentElement.scrollWidth") == width
    assert post.locator(".callout-box").count() == 8
    for box in post.locator(".callout-box:not(.simple)").all():
        ink, paper = map(lightness, box.evaluate(COLOURS))
        assert (ink - paper if scheme == "dark" else paper - ink) > 0.6
    label, _ = post.locator(".nodeLabel p").first.evaluate(COLOURS)
    assert (lightness(label) > 0.5) == (scheme == "dark")
    expect(post.locator("span.citation")).to_have_css("padding-left", "0px")

    text = post.locator(".prose").bounding_box()
    notes = [note.bounding_box()["x"] for note in post.locator(".column-margin").all()]
    assert [left > text["x"] + text["width"] for left in notes] == [wide] * 3
    first, second = (cell.bounding_box() for cell in post.locator(".quarto-layout-cell").all())
    assert (first["y"] == second["y"]) == wide
    expect(post.get_by_text("Swipe the table")).to_be_visible(visible=not wide)
    last_cell = post.locator("#tbl-wide .scroll td").last
    last_cell.scroll_into_view_if_needed()
    expect(last_cell).to_be_in_viewport(ratio=0.9)
    assert serious_findings(post, axe) == []


def test_it_prints_in_light_with_every_fold_and_tab_open(visit):
    post = visit(POST)
    expect(post.get_by_role("tab")).to_have_count(4)
    post.locator("button.theme").click()
    post.emulate_media(media="print")
    post.evaluate("dispatchEvent(new Event('beforeprint'))")
    ink, paper = map(lightness, post.locator("body").evaluate(COLOURS))
    assert ink < 0.2 and paper == 1
    for text in ("Behind the fold.", "About the heatmap.", "About the violin.", "def pooled"):
        expect(post.get_by_text(text)).to_be_visible()
    expect(post.locator(".heatmaplayer image")).to_be_visible()
    expect(post.locator("main button:visible")).to_have_count(0)
    post.evaluate("dispatchEvent(new Event('afterprint'))")
    post.emulate_media(media="screen")
    expect(post.get_by_text("Behind the fold.")).to_be_hidden()
