"""The changelog's upgrade step, on a site made by the last release."""

import io
import shutil
import subprocess
import sys
import tarfile

import pytest
from tests.support.sites import (
    CHECKOUT,
    ENVIRONMENT,
    copy_from_guide,
    edit,
    run,
    team_games,
    text_of,
    write,
)

from smallsample.errors import SmallSampleError
from smallsample.pipeline.new import new_site
from smallsample.pipeline.upgrade import upgrade_site
from smallsample.project.cache import file_hashes, files_under
from smallsample.project.site import Site

LAST_RELEASE = "8d3cf39"


@pytest.fixture
def old_site(tmp_path):
    """With the data and the walk-through's post of that release, both put there by its code."""
    archive = subprocess.run(["git", "archive", LAST_RELEASE], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        pytest.skip("this clone lacks the last release's commit")
    release, site = tmp_path / "release", tmp_path / "site"
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(release, filter="data")
    site.mkdir()
    copies = ["leaderboard.html", "favicon.svg", "studies/players.py"]
    games = team_games(tmp_path / "games.csv")
    for step in (["new", ".", "--empty"], ["import", games], *(["copy", one] for one in copies)):
        variables = ENVIRONMENT | {"PYTHONPATH": str(release / "analysis")}
        command = [sys.executable, "-m", "smallsample", *step]
        subprocess.run(command, cwd=site, env=variables, check=True, capture_output=True)
    copy_from_guide(
        site, "analysis/studies/league", "site/posts/league-free-throws/", checkout=release
    )
    return site


@pytest.mark.release
def test_an_old_site_builds_and_keeps_all_that_is_its_owner_s(old_site):
    edit(old_site, "templates/leaderboard.html", "<tbody", "<tbody class=ours")
    edit(old_site, "site/static/favicon.svg", "<svg", "<svg id='ours'")
    edit(old_site, "_quarto.yml", "en: Small Sample", "en: Our Team")
    write(old_site, ".gitignore", "/private/\n")
    write(old_site, "site/styles/90-mine.css", "h1 { color: teal; }")
    owned = ["_quarto.yml", ".gitignore", "data", "site/posts/league-free-throws", "site/static"]
    before = [file_hashes(old_site / name) for name in owned]

    assert "You edited templates/leaderboard.html" in run(old_site, "upgrade").stderr
    assert [file_hashes(old_site / name) for name in owned] == before
    assert (
        "+<tbody class=ours"
        in (old_site / "before-upgrade/templates/leaderboard.html.diff").read_text()
    )
    assert "class=ours" in (old_site / "before-upgrade/templates/leaderboard.html").read_text()
    left = {name for name, _ in files_under(old_site) if name.startswith(("site", "t", "a"))}
    assert left == {
        *("site/styles/90-mine.css", "site/static/favicon.svg"),
        *("site/posts/league-free-throws/en.qmd", "site/posts/league-free-throws/es.qmd"),
        "analysis/studies/league_free_throws.py",
    }
    for name in (
        ".github",
        ".python-version",
        "Makefile",
        "setup/bootstrap.py",
        "setup/requirements.txt",
    ):
        assert file_hashes(old_site / name) == file_hashes(CHECKOUT / name)
    assert len(list(old_site.glob("setup/*.whl"))) == 1

    run(old_site, "build")
    assert "Our Team" in text_of(old_site, "en", ".brand")
    assert "rate was" in text_of(old_site, "en/posts/league-free-throws")


def test_an_upgrade_to_the_same_version_changes_nothing(tmp_path):
    new_site(tmp_path, empty=True)
    edit(tmp_path, "site/posts/warm-up/en.qmd", "title: ", "title: Ours ")
    edit(tmp_path, "Makefile", "python3", "python3.15")
    shutil.rmtree(tmp_path / ".github")
    before = file_hashes(tmp_path)
    upgrade_site(Site(tmp_path))
    changed = {name for name, _ in file_hashes(tmp_path).items() ^ before.items()}
    assert all(name.endswith(".whl") for name in changed)
    assert not (tmp_path / ".github").exists()


def test_edits_set_aside_earlier_are_never_overwritten(tmp_path):
    write(tmp_path, "setup/smallsample-0.2.0-py3-none-any.whl", "")
    write(tmp_path, "before-upgrade/Makefile", "")
    with pytest.raises(SmallSampleError, match="holds edits from the last upgrade"):
        upgrade_site(Site(tmp_path))
