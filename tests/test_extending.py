"""What docs/architecture.md promises a developer, tried on a copy of the checkout."""

import re
import shutil
from textwrap import dedent

import polars as pl
import pytest
from tests.support.leagues import add_settings
from tests.support.sites import (
    ADDRESS,
    CHECKOUT,
    ENVIRONMENT,
    edit,
    page,
    run_apart,
    team_games,
    text_of,
    write,
)

pytestmark = pytest.mark.slow

GUIDE = (CHECKOUT / "docs/architecture.md").read_text()
HOOK_WORDS = {
    "en": ["Hook shots", "hook shots", "hook shot", "Hook-shot skill"],
    "es": ["Ganchos", "ganchos", "gancho", "Nivel en ganchos"],
}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """It has no data and no posts, and the command runs its copy of the package."""
    for folder in ("analysis", "site", "templates"):
        # With `__pycache__`, which holds the compiled filter.
        shutil.copytree(
            CHECKOUT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc*")
        )
    shutil.rmtree(tmp_path / "site/posts")
    shutil.copy(CHECKOUT / "_quarto.yml", tmp_path)
    monkeypatch.setitem(ENVIRONMENT, "PYTHONPATH", str(tmp_path / "analysis"))
    return tmp_path


def add_words(checkout, language, words):
    with (checkout / f"templates/messages/{language}.yml").open("a") as catalogue:
        catalogue.writelines(f'{key}: "{text}"\n' for key, text in words.items())


def test_a_row_and_its_words_add_a_shot_to_counts_forecasts_and_pages(checkout):
    row = re.search(r'^ +(Shot\("hook".*)$', GUIDE, re.MULTILINE)[1]
    edit(checkout, "analysis/smallsample/basketball/shots.py", "_ROWS = [", f"_ROWS = [{row},")
    keys = ["shot.hook", "shot.hook.inline", "shot.hook.singular", "shot.hook.skill"]
    for language, words in HOOK_WORDS.items():
        add_words(checkout, language, dict(zip(keys, words, strict=True)))
    games = pl.read_csv(team_games(checkout / "games.csv"))
    made = pl.when(pl.col("player") == "Cleo Park").then(4).otherwise(2)
    games.with_columns(hkm=made, hka=5).write_csv(checkout / "games.csv")
    run_apart(checkout, "import", "games.csv")

    def printed(command):
        return pl.read_csv(run_apart(checkout, command).stdout.encode()).filter(shot="hook")

    assert printed("counts").filter(name="Cleo Park").select("made", "attempts").row(0) == (80, 100)
    best = printed("forecast").sort("mean").row(-1, named=True)
    assert best["name"] == "Cleo Park" and 0.45 < best["mean"] < 0.8

    run_apart(checkout, "build")
    assert "80 of 100 hook shots" in text_of(checkout, "en/players/cleo-park", ".verdict")
    assert "80 de 100 ganchos" in text_of(checkout, "es/players/cleo-park", ".verdict")
    board = "es/leaderboards/2025-26/skill-hook"
    assert text_of(checkout, board, "h1") == "Nivel en ganchos, 2025-26"
    assert text_of(checkout, board, "tbody a") == "Cleo Park"
    assert page(checkout, "en/is-it-real").css("[name=shot] [value=hook]")


def test_a_study_a_module_and_a_template_add_a_family_of_pages(checkout):
    for name, text in re.findall(r'```\w+ title="(.+?)"\n(.*?) *```', GUIDE, re.DOTALL):
        write(checkout, name, dedent(text))
    families = "analysis/smallsample/publish/families/__init__.py"
    edit(checkout, families, "families import ", "families import seasons, ")
    edit(checkout, families, "FAMILIES = [", "FAMILIES = [\n    seasons.FAMILY,")
    keys = ["nav.seasons", "methods.seasons", "table.headcounts", "column.players"]
    add_words(checkout, "en", dict.fromkeys(keys, "Years"))
    add_words(checkout, "es", dict.fromkeys(keys, "Años"))
    run_apart(checkout, "import", team_games(checkout / "games.csv"))
    add_settings(checkout, "public: true")

    run_apart(checkout, "build")
    assert text_of(checkout, "es/seasons/2025-26", "main p") == "11 jugadores"
    assert "Años" in text_of(checkout, "es/players/cleo-park", ".masthead nav")
    assert "headcounts.csv" in text_of(checkout, "en/downloads")
    assert f"{ADDRESS}es/seasons/2025-26/" in (checkout / "_site/sitemap.xml").read_text()

    study = "from smallsample.errors import *\ndef run(study): raise MissingDataError('too few.')"
    write(checkout, "analysis/studies/seasons.py", study)
    assert "Leaving out the pages of seasons: too few." in run_apart(checkout, "build").stderr
    assert "Años" not in text_of(checkout, "es/players/cleo-park", ".masthead nav")
    assert not (checkout / "_site/es/seasons").exists()
