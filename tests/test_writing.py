"""What docs/writing.md and docs/publishing.md promise an author."""

import re
import shutil
import subprocess
import time

import httpx
import polars as pl
import pytest
from tests.support.sites import (
    AWKWARD_NAMES,
    CHECKOUT,
    COMMAND,
    ENVIRONMENT,
    edit,
    page,
    run,
    text_of,
    write,
    write_english_post,
    write_post,
)

from smallsample.project.cache import file_hashes
from smallsample.project.tools.quarto import find_quarto

POST = "posts/league-free-throws"


def test_the_walk_through_gives_a_post_wherever_the_guide_says(built_team_site):
    site = built_team_site
    row = pl.read_csv(site / "_site/downloads/league-free-throws/seasons.csv").row(-1, named=True)
    assert row["mean"] == pytest.approx((row["made"] + 3) / (row["attempts"] + 4), abs=0.002)
    rate = f"{100 * row['mean']:.1f}"
    assert f"rate was {rate}%" in text_of(site, f"en/{POST}")
    assert f"fue del {rate.replace('.', ',')} %" in text_of(site, f"es/{POST}")
    assert 'pm.Beta("rate"' in text_of(site, f"en/{POST}", ".fold")
    named = page(site, f"en/{POST}").css_first(".answer a").attributes["href"]
    for path in ("en", "en/methods", "en/downloads", f"en/{POST}/{named}"):
        assert "How good is the league" in text_of(site, path)
    assert POST in (site / "_site/es/feed.xml").read_text()


def test_front_matter_alone_repeats_either_analysis(nba_site):
    site = nba_site
    assert "Cooper Flagg" in text_of(site, "es/posts/rookies-2025-26")
    assert "Stephon Castle" not in text_of(site, "en/posts/rookies-2025-26")
    assert "April 13, 2025" in text_of(site, "en/posts/threes-2025")
    assert "2024-25" in text_of(site, "en/posts/threes-2025", ".prose")


def test_a_draft_stays_unpublished(team_site):
    write_post(team_site, "secret", "Secret.", "draft: true")
    run(team_site, "build")
    files = [path for path in (team_site / "_site").rglob("*") if path.is_file()]
    assert not [path for path in files if b"posts/secret" in path.read_bytes() + bytes(path)]


def test_a_third_language_takes_a_catalogue_and_the_texts(team_site):
    edit(team_site, "_quarto.yml", "[en, es]", "[en, es, fr]")
    shutil.copy(team_site / f"site/{POST}/en.qmd", team_site / f"site/{POST}/fr.qmd")
    assert "templates/messages/fr.yml" in run(team_site, "build", ok=False).stderr
    run(team_site, "copy", "templates/messages")
    for english in list(team_site.glob("templates/messages/**/en.yml")):
        shutil.copy(english, english.with_stem("fr"))
    edit(team_site, "templates/messages/fr.yml", '"Players"', '"Joueurs"')
    run(team_site, "build")
    assert text_of(team_site, "fr/players", "h1") == "Joueurs"
    assert re.search(r"\d,\d %", text_of(team_site, f"fr/{POST}"))
    assert "février 2026" in text_of(team_site, "fr", "footer")
    assert len(page(team_site, "en").css(".switches a")) == 2


def test_a_deleted_template_or_style_falls_back_to_the_packaged_one(team_site):
    before = file_hashes(team_site / "_site")
    for folder in ("templates", "site/styles"):
        run(team_site, "copy", folder)
    edit(team_site, "templates/frame.html", "<body>", '<body class="mine">')
    run(team_site, "build")
    assert page(team_site, "es/players").css("body.mine")
    shutil.rmtree(team_site / "templates")
    shutil.rmtree(team_site / "site/styles")
    run(team_site, "build")
    assert file_hashes(team_site / "_site") == before


def test_names_stay_text_in_posts_pages_and_downloads(team_site):
    study = "def run(study):\n    study.summary(people=study.tallies.players)\n"
    write(team_site, "analysis/studies/names.py", study)
    line = "<< one.name >> is << player(one.player_id) >>"
    body = f"<% for one in summary.people %>\n{line}\n<% endfor %>"
    write_post(team_site, "names", body, "study: names")
    run(team_site, "build")
    players = pl.read_csv(team_site / "data/tallies/players.csv")
    for player_id, name in players.select("player_id", "name").iter_rows():
        assert re.fullmatch(r"[a-z0-9-]+", player_id)
        assert text_of(team_site, f"es/players/{player_id}", "h1") == name
        assert name in text_of(team_site, "en/leaderboards")
    for name in AWKWARD_NAMES:
        assert f"{name} is {name}" in text_of(team_site, "en/posts/names")
    assert not page(team_site, "en/posts/names").css("main script, main .math, main em")
    assert ",'=1+1," in (team_site / "_site/downloads/players/seasons.csv").read_text()


def test_quarto_render_at_the_root_builds_and_destroys_nothing(team_site):
    (team_site / ".venv").symlink_to(CHECKOUT / ".venv")
    sources = [file_hashes(team_site / folder) for folder in ("site", "templates", "data")]
    write_english_post(team_site, "late", "News.")
    # The site borrows this environment, so make must not set it up again.
    variables = ENVIRONMENT | {"MAKEFLAGS": "PYTHON=true"}
    subprocess.run([*find_quarto().command, "render"], cwd=team_site, env=variables, check=True)
    assert "News." in text_of(team_site, "en/posts/late")
    shutil.rmtree(team_site / "site/posts/late")
    assert [file_hashes(team_site / folder) for folder in ("site", "templates", "data")] == sources


def test_serve_rebuilds_on_an_edit_and_tells_pages_to_reload(team_site):
    command = [COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=team_site, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = next(line for line in server.stderr if line.startswith("Serving"))
            get = httpx.Client(base_url=said.split()[1], trust_env=False).get
            build_id = get("/.build-id").text
            assert f'!== "{build_id}") location.reload()' in get(f"/en/{POST}/").text
            assert get("/en/no/such/page").status_code == 404
            assert get("/%2e%2e/_quarto.yml").status_code == 404
            edit(team_site, f"site/{POST}/en.qmd", "Nobody", "No one")
            deadline = time.monotonic() + 120
            while get("/.build-id").text == build_id and time.monotonic() < deadline:
                time.sleep(0.2)
            assert "No one" in get(f"/en/{POST}/").text
        finally:
            server.terminate()
