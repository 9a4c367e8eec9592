"""The package as a new user installs it, and the workflow that publishes a site."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from tests.support.nba import build_whole_site
from tests.support.sites import CHECKOUT, ENVIRONMENT, run_apart, team_games, text_of

pytestmark = pytest.mark.release

UV = Path(sys.executable).with_name("uv")
WITH_UV = {"UV_SYSTEM_CERTS": "1", **os.environ}
NEWER_PYTHON = shutil.which(f"python3.{sys.version_info.minor + 1}")
WORKFLOW = ".github/workflows/publish.yml"


def uv(*arguments):
    subprocess.run([UV, "--quiet", *arguments], check=True, env=WITH_UV)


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
    (site := tmp_path / "mysite").mkdir()
    build_whole_site(site, command)
    for path in ("es", "en/players/201939", "es/posts/rookie-free-throws", "en/posts/backtest"):
        assert text_of(site, path) == text_of(nba_site, path)

    def carried(path):
        return {name for name in ZipFile(path).namelist() if name.startswith("smallsample/")}

    assert carried(next(site.glob("setup/*.whl"))) == carried(wheel)


@pytest.mark.skipif(not NEWER_PYTHON, reason="needs a Python that is newer than the project's")
def test_a_newer_python_gets_one_message_and_compiles_nothing(wheel, tmp_path):
    environment = tmp_path / "environment"
    subprocess.run([NEWER_PYTHON, "-m", "venv", environment], cwd=tmp_path, check=True)
    pip = subprocess.run(
        [environment / "bin/pip", "install", wheel], capture_output=True, text=True
    )
    assert pip.returncode and "requires a different Python" in pip.stderr

    uv("pip", "install", "--python", environment, "--only-binary", ":all:", wheel)
    command, site = environment / "bin/smallsample", tmp_path / "mysite"
    run_apart(tmp_path, "new", site, "--empty", command=command)
    run_apart(site, "import", team_games(tmp_path / "games.csv"), command=command)
    assert "Run `make`" in run_apart(site, "build", command=command, ok=False).stderr


def test_a_site_from_a_git_install_sets_itself_up_with_make(tmp_path):
    # A repository of its own, as the checkout may be shallow or hold uncommitted work.
    repository = tmp_path / "repository"
    git = ["git", "--git-dir", repository, "-c", "user.name=test", "-c", "user.email=test@invalid"]
    subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
    for step in (["add", "--all"], ["commit", "--quiet", "--message", "Test"]):
        subprocess.run([*git, "--work-tree", ".", *step], cwd=CHECKOUT, check=True)
    command = install(tmp_path / "environment", f"git+{repository.as_uri()}")
    run_apart(tmp_path, "new", "mysite", "--empty", command=command)
    site = tmp_path / "mysite"
    run_apart(site, "import", team_games(tmp_path / "games.csv"), command=command)
    subprocess.run(["make", "-j", "test"], cwd=site, env=ENVIRONMENT, check=True)
    assert text_of(site, "es/players/cleo-park", "h1") == "Cleo Park"
    assert (site / WORKFLOW).read_text() == (CHECKOUT / WORKFLOW).read_text()
