"""A women's league and a coach's one team, in both languages."""

import re

import pytest
from playwright.sync_api import expect
from tests.support.reading import ALL_WORDS, UNFOLD, serious_findings

MASCULINE = re.compile(
    r"\b(jugador(es)?|novatos?|tirador(es)?|aleros?|veteranos?|he|his|him|himself)\b", re.I
)
TOOLS = ["leaderboards/", "compare/", "is-it-real/", "glossary/", "downloads/", "methods/"]


def read(visit_at, at, path):
    page = visit_at(path, at=at, width=360)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    words = page.evaluate(ALL_WORDS)
    assert MASCULINE.findall(words) == [], path
    return page, words


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_women_s_league(host, visit_at, womens_site, axe, language):
    posts = [f"posts/{path.parent.name}/" for path in womens_site.glob("_site/en/posts/*/*.html")]
    assert {"posts/shot-difficulty/", "posts/team-luck/"} <= set(posts)
    at = host(womens_site)
    for path in ["", "players/", "teams/", *TOOLS, *posts, "teams/ind/", "players/9020/"]:
        page, words = read(visit_at, at, f"{language}/{path}")
        assert "WNBA" in page.title() and not re.search(r"\bNBA\b", words), path
    expect(page.locator("#court .point").first).to_be_visible()
    expect(page.locator(".masthead")).to_contain_text("Jugadoras" if language == "es" else "Teams")
    assert serious_findings(page, axe) == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_one_team(host, visit_at, coach_site, axe, language):
    at = host(coach_site)
    for path in ["players/", *TOOLS[:3], "players/kit-bench/", "players/gia-moss/", ""]:
        page, words = read(visit_at, at, f"{language}/{path}")
        worst = r"Falling|Running cold|A la baja|Percentil|\b(League|Liga)\b|\b0/0\b"
        assert re.findall(worst, words) == [], path
        expect(page.locator("meta[name=robots]")).to_have_attribute(
            "content", re.compile("noindex")
        )
    expect(page.locator("#team .card")).to_have_count(2)
    expect(page.locator("#roster a")).to_have_count(12)
    assert serious_findings(page, axe) == []


def test_a_coach_s_words_for_positions_are_kept(host, visit_at, coach_site):
    at = host(coach_site)
    for player, position in {"dora-ito": "Guard or forward", "ines-kroll": "Center"}.items():
        facts = visit_at(f"en/players/{player}/", at=at).locator(".facts")
        expect(facts).to_contain_text(re.compile(position, re.I))
        expect(facts).not_to_contain_text(re.compile("Team|Age"))
