"""Every page says only what the data can bear."""

import pytest
from tests.support.claims import Claims

SITES = {"nba_site": 3400, "mid_season_site": 3000, "squad_site": 50, "womens_site": 150}


@pytest.mark.parametrize("name", [pytest.param(one, marks=pytest.mark.site(one)) for one in SITES])
def test_every_page_agrees_with_the_downloads(request, name):
    faults, pages = Claims(request.getfixturevalue(name) / "_site").faults()
    assert faults == {} and pages > SITES[name]


@pytest.fixture(scope="module")
def claims(nba_site):
    return Claims(nba_site / "_site")


# Sentences of version 0.1.0, each put back on the page of the player whom it was said of.
@pytest.mark.parametrize(
    ("name", "place", "sentence", "rule"),
    [
        ("Ed Davis", "</p>", "It may be a drop from 2020-21 (87%).", "a change from few attempts"),
        (
            "Stephen Curry",
            "</p>",
            "That is very likely a real drop from 2024-25.",
            "real, beside an interval that holds zero",
        ),
        ("Ben McLemore", "</p>", "It may be a drop (82%).", "a change against nothing"),
        ("Kobe Bryant", "</p>", "90% sure it lies between", "a former player in the present"),
        ("Joel Embiid", "</p>", "This career began earlier.", "what the data cannot show"),
        ("Derrick Rose", "</figcaption>", "Too few threes to trace", "too few, said of many"),
    ],
)
def test_the_rules_catch_unsafe_wording(nba_site, claims, name, place, sentence, rule):
    player_id = next(key for key, player in claims.players.items() if player["name"] == name)
    html = (nba_site / f"_site/en/players/{player_id}/index.html").read_text()
    start = html.index('class="verdict"' if place == "</p>" else 'id="career"')
    unsafe = html[:start] + html[start:].replace(place, f" {sentence}{place}", 1)
    assert rule in set(claims.of_page(["players", player_id], unsafe))
