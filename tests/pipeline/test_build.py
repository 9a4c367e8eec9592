"""What a build guarantees: clear failures, the last good site, and caches that are right."""

import shutil
import subprocess
import time
from datetime import date

import psutil
import pytest
from tests.support.sites import (
    COMMAND,
    ENVIRONMENT,
    edit,
    run,
    run_apart,
    team_games,
    text_of,
    write,
    write_english_post,
    write_post,
)

from smallsample.inference import fit_key
from smallsample.project.cache import file_hashes
from smallsample.project.site import code_version, library_versions

POST = "site/posts/league-free-throws"
STUDY = "analysis/studies/league_free_throws.py"
TWO_MODES = """
import pymc as pm
from study_data import Nothing

def two_modes(data):
    with pm.Model() as model:
        x = pm.Normal("x", shape=8)
        pm.Normal("square", x**2, 0.01, observed=[9.0] * 8)
    return model

def run(study):
    study.sampler.fit("two modes", two_modes, Nothing())
"""
NOTHING = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Nothing:
    observations: int = 8
"""


def fail_the_gate(site):
    write(site, "analysis/studies/study_data.py", NOTHING)
    write(site, STUDY, TWO_MODES)


def change_one_catalogue(site):
    write(site, "templates/messages/en.yml", "nav.about: Us\nnav.feed: News")
    write(site, "templates/messages/es.yml", "nav.feed: Novedades")


FAULTS = {
    "did not converge": fail_the_gate,
    "links to en/posts/nowhere": lambda site: write_english_post(site, "a", "[x](../nowhere/)"),
    "index.html#nothing": lambda site: write_english_post(site, "a", "[x](#nothing)"),
    "from another site": lambda site: write_english_post(
        site, "a", "![x](https://a.example/x.png)"
    ),
    f"{POST}/es.qmd": lambda site: (site / POST / "es.qmd").unlink(),
    "add axis to `words`": lambda site: edit(site, f"{POST}/es.qmd", "  axis:", "  #"),
    "add nav.about to": change_one_catalogue,
    ".qmd, line 7: 'nobody' is undefined": lambda site: write_english_post(
        site, "a", "<< nobody >>"
    ),
    ".qmd, line 9: the citation @lost": lambda site: write_english_post(site, "a", "x\n\n[@lost]"),
    "about.html, line": lambda site: edit(site, "templates/about.html", "league.players", "nil"),
    "league_free_throws.py, line": lambda site: edit(site, STUDY, '"free_throw_made"', '"x"'),
    "--cut 2025-11-08": lambda site: write_post(site, "a", "", "as-of: 2025-11-08"),
}


@pytest.mark.parametrize("said", FAULTS)
def test_a_fault_stops_the_build_by_name_and_keeps_the_last_site(team_site, said):
    before = file_hashes(team_site / "_site")
    FAULTS[said](team_site)
    assert said in run(team_site, "build", ok=False).stderr
    assert file_hashes(team_site / "_site") == before


def start_build(site):
    return psutil.Popen(
        [COMMAND, "build"], cwd=site, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True
    )


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_killed_build_leaves_the_last_site_and_no_worker(team_site):
    before = file_hashes(team_site / "_site")
    write_english_post(team_site, "late", "News.")
    with start_build(team_site) as build:
        next(line for line in build.stderr if "Rendering with Quarto" in line)
        workers = build.children()
        build.kill()
    assert workers
    deadline = time.monotonic() + 20
    while any(map(is_alive, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert file_hashes(team_site / "_site") == before
    run(team_site, "build")
    assert "News." in text_of(team_site, "en/posts/late")


def test_two_builds_at_once_take_turns(team_site):
    write_english_post(team_site, "late", "News.")
    builds = [start_build(team_site) for _ in range(2)]
    said = "".join(build.communicate()[1] for build in builds)
    assert [build.returncode for build in builds] == [0, 0]
    assert (said.count("Built _site/"), said.count("up to date")) == (1, 1)


def test_an_edit_to_prose_renders_that_page_and_runs_no_study(team_site):
    edit(team_site, f"{POST}/en.qmd", "Nobody", "No one")
    said = run(team_site, "build").stderr
    assert "Rendering with Quarto (en): league-free-throws\n" in said
    assert not any(sign in said for sign in ("Quarto (es)", "Running", "Fitting")), said
    assert "No one" in text_of(team_site, "en/posts/league-free-throws")


def test_a_new_library_version_refreshes_everything(team_site, tmp_path, monkeypatch, request):
    def forget_versions():
        for known in (library_versions, code_version, fit_key._machinery):
            known.cache_clear()

    run(team_site, "build")
    write(tmp_path, "libraries/numba-99.0.dist-info/METADATA", "Name: numba\nVersion: 99.0\n")
    monkeypatch.syspath_prepend(tmp_path / "libraries")
    forget_versions()
    request.addfinalizer(forget_versions)
    said = run(team_site, "build").stderr
    assert "Running the study for players" in said and "Fitting league" in said


def test_damage_anywhere_is_repaired(team_site):
    before = file_hashes(team_site / "_site")
    (team_site / "_site/es/index.html").unlink()
    names = ["summary.json", "page.html", "selections.json", "posterior.npz", "*.cache"]
    for name in [*names, "part-pages-*/*/files.json", "part-assets/*/0"]:
        paths = list((team_site / "build").rglob(name))
        assert paths, name
        for path in paths:
            path.write_text("damaged")
    run(team_site, "build")
    assert file_hashes(team_site / "_site") == before


def test_after_every_kind_of_change_the_site_equals_a_clean_build(team_site, tmp_path):
    one_more_day = team_games(tmp_path / "more.csv", date(2026, 2, 20), games=1)
    changes = [
        lambda site: write_post(site, "brief", "<< player('cleo-park') >>"),
        lambda site: run(site, "import", one_more_day),
        lambda site: edit(site, STUDY, "alpha=3", "alpha=300"),
        lambda site: edit(site, STUDY, "latest=mean[-1]", "latest=lower[-1]"),
        lambda site: edit(site, "templates/player.html", "<h1", "<h1 lang=en"),
        lambda site: edit(site, "templates/frame.html", "<body>", '<body class="mine">'),
        lambda site: edit(site, "templates/messages/es.yml", "Glosario", "Vocabulario"),
        lambda site: write(site, "site/styles/90-mine.css", "h1 { color: teal; }"),
        lambda site: edit(site, "_quarto.yml", "en: Small Sample", "en: Our Team"),
        lambda site: edit(site, f"{POST}/en.qmd", "How good", "How accurate"),
        lambda site: shutil.rmtree(site / "site/posts/brief"),
    ]
    clean = tmp_path / "clean"
    for change in changes:
        before = file_hashes(team_site / "_site")
        change(team_site)
        run(team_site, "build")
        assert file_hashes(team_site / "_site") != before
        # Fits have keys of their own: only the last round makes them afresh.
        shutil.rmtree(clean, ignore_errors=True)
        dropped = ["_site", "build"] if change is changes[-1] else ["_site", "cache", "stamp"]
        shutil.copytree(team_site, clean, ignore=shutil.ignore_patterns(*dropped))
        run(clean, "build")
        assert file_hashes(team_site / "_site") == file_hashes(clean / "_site")


@pytest.mark.release
def test_the_real_command_builds_what_the_tests_shortcuts_do(team_site):
    before = file_hashes(team_site / "_site")
    for folder in ("_site", "build"):
        shutil.rmtree(team_site / folder)
    run_apart(team_site, "build")
    assert file_hashes(team_site / "_site") == before
