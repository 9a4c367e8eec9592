"""The package as a new user installs it, and the workflow that publishes a site."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from tests.support.sites import BUNDLED_DATA_ENDS, CHECKOUT, ENVIRONMENT, run, team_games, text_of

pytestmark = pytest.mark.slow

UV = Path(sys.executable).with_name("uv")
WORKFLOW = ".github/workflows/publish.yml"


def uv(*arguments):
    variables = {"UV_SYSTEM_CERTS": "1", **os.environ}
    subprocess.run([UV, "--quiet", *arguments], check=True, env=variables)


def install(folder, source):
    uv("venv", "--python", sys.executable, folder)
    locked = CHECKOUT / "setup/requirements.txt"
    uv("pip", "install", "--python", folder, "--constraint", locked, source)
    return folder / "bin/smallsample"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--wheel", "--out-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def test_the_wheel_builds_the_whole_site_outside_the_checkout(wheel, nba_site, tmp_path):
    command = install(tmp_path / "environment", wheel)
    run(tmp_path, "new", "mysite", command=command)
    site = tmp_path / "mysite"
    (site / "build").mkdir()
    (site / "build/fits").symlink_to(CHECKOUT / "build/fits")
    run(site, "build", "--as-of", BUNDLED_DATA_ENDS, command=command)
    for path in ("es", "en/players/201939", "es/posts/rookie-free-throws", "en/posts/backtest"):
        assert text_of(site, path) == text_of(nba_site, path)

    def carried(path):
        return {name for name in ZipFile(path).namelist() if name.startswith("smallsample/")}

    assert carried(next(site.glob("setup/*.whl"))) == carried(wheel)


def test_a_site_from_a_git_install_sets_itself_up_with_make(tmp_path):
    # A repository of its own, as the checkout may be shallow or hold uncommitted work.
    repository = tmp_path / "repository"
    git = ["git", "--git-dir", repository, "-c", "user.name=test", "-c", "user.email=test@invalid"]
    subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
    for step in (["add", "--all"], ["commit", "--quiet", "--message", "Test"]):
        subprocess.run([*git, "--work-tree", ".", *step], cwd=CHECKOUT, check=True)
    command = install(tmp_path / "environment", f"git+{repository.as_uri()}")
    run(tmp_path, "new", "mysite", "--empty", command=command)
    site = tmp_path / "mysite"
    run(site, "import", team_games(tmp_path / "games.csv"), command=command)
    subprocess.run(["make", "-j", "test"], cwd=site, env=ENVIRONMENT, check=True)
    assert text_of(site, "es/players/cleo-park", "h1") == "Cleo Park"
    assert (site / WORKFLOW).read_text() == (CHECKOUT / WORKFLOW).read_text()
