"""A site about people who are not public figures."""

import shutil

import pytest
from tests.support.leagues import add_settings
from tests.support.sites import page, run, text_of


@pytest.fixture
def site(coach_site, tmp_path):
    return shutil.copytree(coach_site, tmp_path / "site")


def test_by_default_nothing_is_indexed_or_shared_and_nobody_is_listed_as_worst(coach_site):
    output = coach_site / "_site"
    assert [*output.rglob("sitemap*"), *output.rglob("*.png")] == []
    for path in output.rglob("*.html"):
        html = path.read_text()
        assert 'name="robots" content="noindex' in html and "og:image" not in html, path
    for board in ("runs", "last-month", "change"):
        cells = page(coach_site, f"en/leaderboards/2025-26/{board}-three").css("tbody strong")
        assert cells and not any(cell.text().startswith("−") for cell in cells)


def test_settings_make_it_public_shorten_names_and_hide_a_player(site):
    add_settings(site, "public: true", "short-names: true", "hide: [eva roth]")
    run(site, "build")
    output = site / "_site"
    assert (output / "sitemap.xml").exists() and (output / "es/players/ana-n/share.png").exists()
    assert not page(site, "en").css("meta[name=robots]")
    assert {text_of(site, f"en/players/{key}", "h1") for key in ("ana-n", "ana-n_2")} == {
        "Ana N.",
        "Ana N. 2",
    }
    published = [path for path in output.rglob("*.*") if "assets" not in path.parts]
    for path in (path for path in published if path.suffix != ".png"):
        text = f"{path.relative_to(output)} {path.read_text()}".lower()
        assert [
            name for name in ("nadal", "núñez", "nunez", "kroll", "eva r", "eva-r") if name in text
        ] == []


def test_a_misspelt_name_to_hide_stops_the_build(site):
    add_settings(site, "hide: [Eva Rot]")
    assert "'Eva Rot', who is not in the data" in run(site, "build", ok=False).stderr
