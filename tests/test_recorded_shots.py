"""Pages show the shots that a league records, and never take "not recorded" for none taken."""

import re
from datetime import date

import polars as pl
import pytest
from tests.support.sites import page, run, team_games, text_of

pytestmark = pytest.mark.slow


def games(folder, year):
    return pl.read_csv(team_games(folder / "games.csv", date(year, 11, 1)))


def build(site, *tables):
    run(site, "new", ".", "--empty")
    for number, table in enumerate(tables):
        table.write_csv(site / f"{number}.csv")
        run(site, "import", f"{number}.csv")
    run(site, "build")


def texts(site):
    for path in (site / "_site").glob("*/**/index.html"):
        folder = path.parent.relative_to(site / "_site")
        description = page(site, folder).css_first("meta[name=description]").attributes["content"]
        yield folder, f"{description} {text_of(site, folder)}"


def test_a_league_with_only_free_throws_names_no_other_shot(tmp_path, tmp_path_factory):
    build(tmp_path, games(tmp_path_factory.mktemp("files"), 2025).drop("3pm", "3pa"))
    others = re.compile(r"\b(threes|three-point|twos|two-point|triples?|tiros? de dos)\b", re.I)
    assert [folder for folder, text in texts(tmp_path) if others.search(text)] == []
    assert "free throws in 2025-26" in text_of(tmp_path, "en/players/cleo-park", ".verdict")
    assert len(page(tmp_path, "es/leaderboards").css(".pills a")) == 1


def test_a_shot_recorded_in_one_season_of_three(tmp_path, tmp_path_factory):
    files = tmp_path_factory.mktemp("files")
    twos = {"2pm": pl.lit(7), "2pa": pl.lit(15)}
    middle = games(files, 2024).filter(pl.col("player") != "Eva Roth").with_columns(**twos)
    build(tmp_path, games(files, 2023), middle, games(files, 2025))

    cleo = text_of(tmp_path, "en/players/cleo-park")
    assert "Our data does not record twos for Cleo Park in 2025-26." in cleo
    assert "140/300" in cleo and "Two-point skill since 2023-24 was highest" not in cleo
    assert "Twos" not in text_of(tmp_path, "en/players/eva-roth", "#skill")
    none_taken = re.compile(r"\b0/0|\b0 (of|de) 0\b|–/–|League, –|no attempts|sin intentos")
    assert [folder for folder, text in texts(tmp_path) if none_taken.search(text)] == []
    for board, rows in {"2024-25/skill": 10, "2025-26/skill": 0}.items():
        assert len(page(tmp_path, f"en/leaderboards/{board}-two").css("tbody tr")) == rows
    assert list(tmp_path.glob("_site/en/leaderboards/*/change-two")) == []
    seasons = pl.read_csv(tmp_path / "_site/downloads/players/seasons.csv").filter(shot="two")
    assert seasons.filter(player_id="cleo-park")["attempts"].to_list() == [None, 300, None]
