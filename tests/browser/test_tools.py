"""Compare and the calculator."""

import json
import re

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect
from scipy.stats import norm
from tests.models.skill.by_grid import update_skill

from smallsample.models.luck import with_luck

TOLERANCE = 0.0005
"""What the calculator's page states."""
LEBRON, JOKIC, DONCIC, KOBE, CURRY, GOBERT = 2544, 203999, 1629029, 977, 201939, 203497
ROBINSON = 1629011
"""Mitchell Robinson, who has never attempted a three."""


@pytest.fixture(scope="module")
def estimate(nba_site):
    rows = pl.read_csv(nba_site / "_site/downloads/players/estimates.csv", infer_schema_length=None)
    return lambda player, shot="three": rows.filter(player_id=player, shot=shot).row(0, named=True)


@pytest.fixture
def tab(browser):
    """A page whose requests a test may fail, which the console would report as errors."""
    with browser.new_context() as context:
        yield context.new_page()


def enter(page, name, key="Enter"):
    page.locator("[name=pick]").fill(name)
    page.keyboard.press(key)


def chance_of_better(one, other):
    spread = np.hypot(one["logit_sd"], other["logit_sd"])
    return norm.cdf(abs(one["logit_mean"] - other["logit_mean"]) / spread)


def test_compare_gives_the_chance_of_being_better_and_can_be_shared(visit, base, estimate):
    page = visit(f"en/compare/?players={LEBRON},nobody")
    expect(page.locator("#notice")).to_contain_text("not found")
    expect(page.locator("#verdict")).to_contain_text("Add another player")
    enter(page, "jokic")
    chance = chance_of_better(estimate(LEBRON), estimate(JOKIC))
    expect(page.locator("#verdict")).to_contain_text(f"is {chance:.0%}.")
    for typed in ("doncic", "kobe bryant"):
        enter(page, typed)
        expect(page.get_by_label("Add a player")).to_have_value("")
    expect(page.get_by_label("Add a player")).to_be_disabled()
    page.locator("[name=shot]").select_option("free_throw")
    players = f"{LEBRON},{JOKIC},{DONCIC},{KOBE}"
    expect(page).to_have_url(f"{base}en/compare/?players={players}&shot=free_throw")
    page.get_by_role("link", name="Español").click()
    expect(page.locator(".legendtext")).to_have_count(4)
    expect(page.locator("#verdict")).to_contain_text(
        "haber sido el mejor del grupo en tiros libres"
    )
    page.get_by_role("button", name="Quitar a Kobe Bryant").click()
    expect(page.locator("#standings tr")).to_have_count(3)
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"de ser .* probabilidad del \d"))


def test_compare_obeys_the_rule_of_evidence(visit):
    page = visit(f"en/compare/?players={ROBINSON},{CURRY}&shot=three")
    verdict, rows = page.get_by_role("status"), page.locator("#standings tr")
    expect(verdict).to_contain_text("no threes by Mitchell Robinson")
    assert "%" not in verdict.inner_text() + rows.last.inner_text()
    expect(rows.first.locator("td").last).to_have_text("–")
    enter(page, "gobert")
    expect(verdict).to_contain_text(re.compile("is over 99%.*Rudy Gobert is a guess"))
    expect(rows.filter(has=page.locator(".badge"))).to_contain_text("Rudy Gobert")
    expect(page.locator(".legendtext")).to_have_text(["Stephen Curry", "Rudy Gobert (a guess)"])
    page.get_by_role("button", name="Remove Rudy Gobert").click()
    enter(page, "kobe bryant")
    expect(verdict).to_contain_text("now than Kobe Bryant was in 2015-16")


def test_both_tools_take_every_shot_on_a_phone(visit, estimate):
    for path, figure in (
        ("compare/?players=", "#standings strong"),
        ("is-it-real/?player=", "#after"),
    ):
        page = visit(f"en/{path}{CURRY}", width=360)
        shots = [option.get_attribute("value") for option in page.locator("select option").all()]
        assert len(shots) == 8
        for field in page.locator("[type=number]").all():
            field.fill("1")
        for shot in shots:
            page.locator("[name=shot]").select_option(shot)
            expect(page.locator(figure)).to_have_text(f"{estimate(CURRY, shot)['mean']:.1%}")
            assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(
    ("teams", "lasts", "marks"),
    [
        (["LAL", "DEN"], ["2025-26", "2025-26"], ["LAL", "DEN"]),
        (["LAL", None], ["2025-26", "2015-16"], ["2015-16 to 2025-26", "2015-16"]),
        (["LAL", "LAL"], ["2025-26", "2025-26"], [LEBRON, JOKIC]),
    ],
)
def test_namesakes_are_told_apart(tab, base, teams, lasts, marks):
    namesakes = zip((LEBRON, JOKIC), teams, lasts, strict=True)
    rows = [[str(player), "Sam Lee", team, "2015-16", last] for player, team, last in namesakes]
    tab.route("**/data/players.json", lambda route: route.fulfill(body=json.dumps(rows)))
    tab.goto(f"{base}en/compare/?players={LEBRON},{JOKIC}")
    labels = [f"Sam Lee ({mark})" for mark in marks]
    for place in ("#chosen button", ".legendtext"):
        expect(tab.locator(place)).to_have_text(labels)
    assert sorted(tab.locator("#standings a").all_inner_texts()) == sorted(labels)
    assert all(label in tab.locator("#verdict").inner_text() for label in labels)


def test_a_run_on_record_is_not_counted_twice(visit, estimate):
    page, now = visit(f"en/is-it-real/?player={LEBRON}"), estimate(LEBRON)
    expect(page.get_by_label("Attempts")).to_have_value(str(now["attempts"]))
    expect(page.get_by_label("Already on record")).to_be_checked()
    page.get_by_label("Attempts").fill("100")
    page.get_by_label("Made").fill("60")
    expect(page.locator("#raw")).to_have_text("60.0%")
    expect(page.locator("#after")).to_have_text(f"{now['mean']:.1%}")
    page.get_by_text("New", exact=True).click()
    mean, _, _ = update_skill(now["logit_mean"], now["logit_sd"], 60, 100)
    expect(page.locator("#after")).to_have_text(f"{mean:.1%}")
    assert page.url.endswith(f"?player={LEBRON}&shot=three&made=60&attempts=100&run=new")


def test_the_calculator_s_words_agree_with_its_interval(visit):
    page = visit(f"en/is-it-real/?player={CURRY}&run=new")
    for made, attempts, verdict, reason in [
        (6, 10, "Probably not real", "Luck alone"),
        (1, 30, "Probably not real", "unusual run"),
        (39, 100, "could well be real", "Stephen Curry"),
        (600, 1000, "Partly real: the run points to a better", "Stephen Curry"),
        (200, 1000, "Partly real: the run points to a worse", "Stephen Curry"),
    ]:
        page.get_by_label("Attempts").fill(str(attempts))
        page.get_by_label("Made").fill(str(made))
        expect(page.locator("#caption")).to_contain_text(f"{made} of {attempts:,}")
        assert verdict in page.locator("#verdict").inner_text()
        reasons = page.locator("#reasons").inner_text()
        before, _, lower, upper = map(float, re.findall(r"(\d+\.\d)%", reasons))
        assert reason in reasons
        assert (lower <= 100 * made / attempts <= upper) == ("could well" in verdict)
        assert (lower <= before <= upper) != ("Partly" in verdict)


@pytest.mark.parametrize(
    ("given", "said", "answered"),
    [
        ("made=1&attempts=3", "too few shots to tell", True),
        (f"player={GOBERT}&made=0&attempts=5", "that is a guess", True),
        (f"player={KOBE}", "Kobe Bryant in 2015-16", True),
        (f"player={ROBINSON}&run=new", "no threes by Mitchell Robinson", False),
        (f"player={GOBERT}&made=9&attempts=15", "cannot be on record", False),
        (f"player={KOBE}&made=0&attempts=400", "cannot be on record", False),
        ("player=nobody", "Choose a player", False),
        ("made=16&attempts=15", "cannot be more", False),
        ("made=1.5", "whole numbers", False),
        ("made=0&attempts=0", "at least one attempt", False),
    ],
)
def test_the_calculator_says_only_what_the_record_can_bear(tab, base, given, said, answered):
    tab.goto(f"{base}en/is-it-real/?{given}")
    expect(tab.get_by_role("status")).to_contain_text(said)
    assert tab.locator("#result").is_visible() == answered


def test_a_typed_name_is_that_player_or_not_found(visit):
    page = visit("en/is-it-real/")
    expect(page.locator("#reasons")).to_contain_text("an unknown player")
    enter(page, "Larry Bird")
    expect(page.locator("#notice")).to_contain_text("“Larry Bird” was not found")
    expect(page.locator("#result")).to_be_hidden()
    enter(page, "lebron", "Tab")
    expect(page.locator("#reasons")).to_contain_text("LeBron James")
    expect(page.locator("[name=shot]")).to_be_focused()
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.parametrize("path", ["compare/?players=", "is-it-real/?player="])
@pytest.mark.parametrize("file", ["players.json", f"players/{LEBRON}.json"])
def test_a_blocked_file_gives_a_message_and_a_retry(tab, base, path, file):
    tab.route(f"**/data/{file}", lambda route: route.fulfill(status=503, body="[]"))
    tab.goto(f"{base}en/{path}{LEBRON}")
    expect(tab.locator("#notice")).to_contain_text("could not be loaded")
    expect(tab.locator("#verdict")).to_be_hidden()
    tab.unroute_all()
    tab.get_by_role("button", name="Try again").click()
    expect(tab.locator("#answer")).to_contain_text("LeBron James")
    expect(tab.locator("#notice")).to_be_empty()


def test_a_name_typed_while_the_list_is_blocked_gets_no_answer_until_it_loads(tab, base):
    tab.route("**/data/players.json", lambda route: route.abort())
    tab.goto(f"{base}en/is-it-real/", wait_until="networkidle")
    tab.locator("[name=pick]").fill("lebron")
    expect(tab.get_by_role("listbox")).to_contain_text("Try again")
    expect(tab.locator("#result")).to_be_hidden()
    tab.unroute_all()
    tab.keyboard.press("Enter")
    expect(tab.locator("#reasons")).to_contain_text("LeBron James")


def test_the_tools_show_a_team_s_names_as_text_and_no_empty_field(host, tab, built_team_site):
    at = host(built_team_site)
    tab.goto(f"{at}es/compare/?shot=three", wait_until="networkidle")
    tab.locator("[name=pick]").fill("nunez")
    expect(tab.get_by_role("listbox")).to_contain_text(re.compile(r"^Ana Núñez\d"))
    tab.keyboard.press("Enter")
    expect(tab.locator("#standings tr")).to_have_count(1)
    enter(tab, "script alert")
    expect(tab.locator("#verdict")).to_contain_text("<script>alert(1)</script>")
    assert not re.search("–|null|undefined|NaN", tab.locator("#answer").inner_text())


def test_the_calculator_agrees_with_python(visit, base):
    page, rng = visit("en/is-it-real/"), np.random.default_rng(7)

    def call(name, *given):
        run = f"async (given) => (await import('{base}assets/posterior.js')).{name}(...given)"
        return page.evaluate(run, list(given))

    for attempts in (0, 1, 15, 400, 5000, 100_000):
        for made in {0, int(rng.integers(attempts + 1)), attempts}:
            prior = [rng.uniform(-1.5, 2.5), rng.uniform(0.03, 0.8)]
            found = call("update", prior, made, attempts, 0.9)
            got = [found[key] for key in ("mean", "lower", "upper")]
            assert got == pytest.approx(update_skill(*prior, made, attempts), abs=TOLERANCE)

    attempts = np.tile([1, 2, 15, 400, 5000, 100_000], 5)
    runs = pl.DataFrame({"attempts": attempts, "expected": rng.uniform(0.02, 0.98, len(attempts))})
    for run in with_luck(runs.with_columns(made=0)).to_dicts():
        makes = [round(run[end] * run["attempts"]) for end in ("luck_lower", "luck_upper")]
        assert call("luckRange", run["expected"], run["attempts"], 0.9) == makes
