"""The two rebuilt analyses, as a reader meets them."""

import polars as pl
import pytest
from playwright.sync_api import expect

POSTS = [
    ("rookie-free-throws", 92, "first", "second"),
    ("three-point-change", 396, "last", "this"),
]


@pytest.mark.parametrize(("slug", "everyone", "before", "after"), POSTS)
def test_everyone_can_be_found_with_makes_beside_attempts(
    visit, nba_site, slug, everyone, before, after
):
    page = visit(f"es/posts/{slug}/", width=360)
    players = pl.read_csv(nba_site / f"_site/downloads/{slug}/players.csv")
    assert players.height == everyone
    figure = page.locator("figure:has(.finder)").first
    missing = figure.locator(".chart").evaluate(
        """async (chart, names) => {
          const { find, plain } = await import("../../../assets/search.js");
          const listed = (await (await fetch(chart.dataset.src)).json()).find;
          const entries = listed.map(entry => ({ ...entry, text: plain(entry.label) }));
          return names.filter(name => find(entries, name)[0]?.label !== name);
        }""",
        players["name"].to_list(),
    )
    assert missing == []

    row = players.filter(evidence="guess").row(20, named=True)
    figure.get_by_role("combobox").fill(row["name"])
    figure.get_by_role("combobox").press("Enter")
    counts = " → ".join(f"{row[f'{x}_made']}/{row[f'{x}_attempts']}" for x in (before, after))
    expect(figure.locator(".ytick", has_text=row["name"])).to_have_text(f"{row['name']} †{counts}")
    expect(figure.locator(".found")).to_contain_text("conjetura")


@pytest.mark.parametrize("slug", [slug for slug, *_ in POSTS])
def test_diagrams_and_summaries_use_the_formula_s_names(visit, slug):
    page = visit(f"es/posts/{slug}/")
    labels = " ".join(page.locator(".diagram text").all_text_contents())
    assert "μ" in labels and "_" not in labels and "player" not in labels
    rows = page.locator("td:has(> code + small)")
    assert rows.count() == rows.locator(".symbol").count() > 1
