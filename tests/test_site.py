"""The built sites, read as files."""

import re
from xml.etree import ElementTree

import polars as pl
import pytest
from PIL import Image
from tests.support.sites import ADDRESS, CHECKOUT, NBA_POSTS, page, run, text_of

SAMPLES = CHECKOUT.parent / "shared/data/formats"


def names_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_both_languages_have_the_same_tree_with_every_player_and_post(nba_site):
    output = nba_site / "_site"
    assert names_under(output / "en") == names_under(output / "es")
    assert len(list(output.glob("es/players/*/index.html"))) == 1554
    assert {path.parent.name for path in output.glob("en/posts/*/index.html")} >= set(NBA_POSTS)
    assert sum((output / name).stat().st_size for name in names_under(output)) < 400e6


def test_the_fixed_downloads(nba_site):
    downloads = nba_site / "_site/downloads"
    parameters = pl.read_csv(downloads / "rookie-free-throws/parameters.csv")
    assert {"parameter", "mean", "sd", "ess_bulk", "r_hat"} <= set(parameters.columns)
    assert parameters.filter(parameter="pi_mu")["mean"].item() == pytest.approx(0.698, abs=0.003)
    changes = pl.read_csv(downloads / "three-point-change/players.csv").sort("change")
    assert changes.height == 396 and "p_improved" in changes.columns
    assert (changes["name"][-1], changes["name"][0]) == ("Jalen Smith", "Luke Kennard")


def test_the_backtest_scores_the_forecasts_that_the_command_prints(nba_site):
    published = pl.read_csv(nba_site / "_site/downloads/backtest/forecasts.csv")
    printed = pl.read_csv(run(nba_site, "forecast", "--as-of", "2026-01-15").stdout.encode())
    cut = published.filter(as_of="2026-01-15")
    both = cut.join(printed, on=["player_id", "shot"])
    assert published["as_of"].n_unique() >= 25 and both.height == cut.height > 800
    assert (both["mean"] - both["mean_right"]).abs().max() < 1e-5


@pytest.mark.parametrize(
    "path", ["", "players/2544/", "teams/bos/", "posts/warm-up/", "leaderboards/"]
)
def test_a_page_names_itself_its_twin_and_its_picture(nba_site, path):
    html = page(nba_site, f"es/{path}")

    def given(selector, attribute="href"):
        return html.css_first(selector).attributes[attribute]

    assert given("link[rel=canonical]") == f"{ADDRESS}es/{path}"
    assert given("link[hreflang=en]") == f"{ADDRESS}en/{path}"
    assert given(".switches a").endswith(f"../en/{path}")
    picture = given("[property='og:image']", "content").removeprefix(ADDRESS)
    with Image.open(nba_site / "_site" / picture) as image:
        assert image.size == (1200, 630)
    assert "NBA.com" in html.css_first("footer").text()


def test_each_active_player_and_team_has_a_card_of_its_own(nba_site):
    output = nba_site / "_site"
    active = pl.read_csv(output / "downloads/players/players.csv").filter("active")["player_id"]
    cards = {path.parent.name: path.read_bytes() for path in output.glob("es/*/*/share.png")}
    assert cards.keys() >= {*map(str, active), "bos", "okc"} and "977" not in cards
    assert len(set(cards.values())) == len(cards)
    picture = page(nba_site, "es/teams/bos").css_first("[property='og:image']")
    assert picture.attributes["content"] == f"{ADDRESS}es/teams/bos/share.png"


def test_the_sitemap_lists_every_page_and_each_feed_every_post(nba_site):
    output = nba_site / "_site"
    listed = {node.text for node in ElementTree.parse(output / "sitemap.xml").iterfind(".//{*}loc")}
    pages = {f"{ADDRESS}{path.parent.relative_to(output)}/" for path in output.glob("*/**/*.html")}
    assert listed == pages
    entries = ElementTree.parse(output / "es/feed.xml").iterfind("{*}entry/{*}id")
    assert {entry.text for entry in entries} >= {f"{ADDRESS}es/posts/{slug}/" for slug in NBA_POSTS}


@pytest.mark.parametrize(
    ("player_id", "said", "unsaid"),
    [
        (2544, ["skill since 2015-16 was highest", "Forecast", "At the rim"], ["Guess", "College"]),
        (977, ["Last played", "that it lay between"], ["Forecast", "Last month"]),
        (1629029, ["DAL/LAL", "Each team in 2024-25", "Since 2018-19"], ["skill since 2015-16"]),
        (1629011, ["has no regular-season three on record"], [" 0.0%", "Three-point skill"]),
        (1642264, ["Stephon Castle made", "128 of 192", "College", "Share of the"], ["None"]),
    ],
    ids=["star", "retired", "traded", "no threes", "in a post"],
)
def test_a_player_page_fits_the_player(nba_site, player_id, said, unsaid):
    text = text_of(nba_site, f"en/players/{player_id}")
    assert [phrase for phrase in said if phrase not in text] == []
    assert [phrase for phrase in unsaid if phrase in text] == []


def test_no_page_shows_a_placeholder_or_a_certainty(nba_site):
    unfilled = re.compile(r">None<|[a-z,(] ?None\b|\b(?:nan|NaN)\b|fragment\d+token|⟦|\{\w+:\w+\}")
    certain = re.compile(r"(?<![\d.])(?:0|100)% chance")
    for path in (nba_site / "_site/en").rglob("*.html"):
        text = re.sub(
            r"<pre.*?</pre>|<span class=\"math.*?</span>", "", path.read_text(), flags=re.S
        )
        assert not (unfilled.search(text) or certain.search(text)), path


def test_the_methods_page_lists_every_kind_of_fit(nba_site):
    fits = [card.text() for card in page(nba_site, "en/methods").css(".fit")]
    assert len(fits) >= 7
    assert all(" ~ " in fit and "R-hat" in fit and "Divergences" in fit for fit in fits)


def assert_no_word_of_the_nba(site):
    for pattern in ("*.html", "*.xml", "*.csv", "words.js"):
        for path in (site / "_site").rglob(pattern):
            assert not re.search(r"\bNBA\b", path.read_text()), path


def test_a_team_site_says_what_it_leaves_out(built_team_site):
    said = (built_team_site / "first-build.log").read_text()
    assert all(f"Leaving out the post {slug}" in said for slug in NBA_POSTS)
    assert "Leaving out first against second" in said
    assert_no_word_of_the_nba(built_team_site)


@pytest.mark.slow
@pytest.mark.skipif(not SAMPLES.exists(), reason="needs the sample files in ../shared")
@pytest.mark.parametrize(
    ("arguments", "credit", "league"),
    [
        (["espn_wnba_player_box_2024.csv.gz"], "ESPN", "WNBA"),
        (["basketball_reference_totals_2024-25.csv", "--season", "2024-25"], "Basketball", "NBA"),
    ],
)
def test_another_source_alone_gives_a_site(tmp_path, arguments, credit, league):
    run(tmp_path, "new", ".", "--empty")
    run(tmp_path, "import", SAMPLES / arguments[0], *arguments[1:])
    run(tmp_path, "build")
    assert credit in text_of(tmp_path, "en", "footer")
    assert len(page(tmp_path, "es/leaderboards").css("tbody tr")) > 100
    assert text_of(tmp_path, "es/leaderboards", ".brand small") == league
    if league != "NBA":
        assert_no_word_of_the_nba(tmp_path)
