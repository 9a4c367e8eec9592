"""Every page says only what the data can bear."""

import pytest
from tests.support.claims import Claims
from tests.support.sites import page

SITES = {"nba_site": 3400, "mid_season_site": 1200, "coach_site": 50, "womens_site": 150}


@pytest.mark.parametrize("name", [pytest.param(one, marks=pytest.mark.site(one)) for one in SITES])
def test_every_page_agrees_with_the_downloads(request, name):
    faults, pages = Claims(request.getfixturevalue(name) / "_site").faults()
    assert faults == {} and pages > SITES[name]


@pytest.fixture(scope="module")
def claims(nba_site):
    return Claims(nba_site / "_site")


# Sentences of version 0.1.0, each put back as the verdict or chart title of a player.
@pytest.mark.parametrize(
    ("name", "sentence", "rule"),
    [
        ("Ed Davis", "It may be a drop from 2020-21 (87%).", "a change from few attempts"),
        (
            "Stephen Curry",
            "That is very likely a real drop.",
            "real, beside an interval that holds zero",
        ),
        ("Ben McLemore", "It may be a drop (82%).", "a change against nothing"),
        ("Kobe Bryant", "We are 90% sure it lies between them.", "a former player in the present"),
        ("Joel Embiid", "This career began earlier than our data.", "what the data cannot show"),
        ("Derrick Rose", "Too few threes to trace a career", "too few, said of many"),
        ("Dirk Nowitzki", "Skill was highest in 2017-18", "a peak with no start to the data"),
    ],
)
def test_the_rules_catch_unsafe_wording(nba_site, claims, name, sentence, rule):
    player_id = next(key for key, player in claims.players.items() if player["name"] == name)
    html = page(nba_site, f"en/players/{player_id}")
    assert list(claims.of_page(["players", player_id], html.html)) == []
    for said in (html.css_first(".verdict"), html.css_first("#career figcaption")):
        said.inner_html = sentence
    assert rule in set(claims.of_page(["players", player_id], html.html))
