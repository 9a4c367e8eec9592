"""The check after deploying, against a server that behaves as GitHub Pages does."""

import shutil
import subprocess
import sys

import pytest
from tests.support.hosting import hosted
from tests.support.sites import CHECKOUT, write

pytestmark = pytest.mark.slow

SCRIPT = [sys.executable, CHECKOUT / "setup/check_published.py"]
PAGES = {
    "index.html": "",
    "es/players/ana-núñez/index.html": "es/players/ana-n%C3%BA%C3%B1ez/",
    "es/feed.xml": "es/feed.xml",
    "404.html": "es/players/no/longer/here/",
    "commit.txt": "commit.txt",
}


@pytest.fixture
def deployed(tmp_path):
    """The host's copy of a site that has no sitemap."""
    for name in PAGES:
        write(tmp_path / "_site", name, f"Today's {name}")
    return shutil.copytree(tmp_path / "_site", tmp_path / "deployed")


def check(site, address):
    command = [*SCRIPT, address, "--wait", "0"]
    return subprocess.run(command, cwd=site, capture_output=True, text=True)


def faults(done):
    assert done.returncode == 1
    return [line.strip() for line in done.stderr.splitlines() if line.startswith("  ")]


@pytest.mark.parametrize("prefix", ["/", "/shots/"])
def test_this_build_passes_at_a_root_and_under_a_path(tmp_path, deployed, prefix):
    with hosted(deployed, prefix) as address:
        done = check(tmp_path, address)
    assert done.returncode == 0, done.stderr
    opened = {line.strip() for line in done.stdout.splitlines()[1:]}
    assert opened == {address + path for path in PAGES.values()}


@pytest.mark.parametrize("name", PAGES)
def test_one_file_of_an_earlier_build_fails(tmp_path, deployed, name):
    write(deployed, name, "Yesterday's")
    with hosted(deployed) as address:
        assert faults(check(tmp_path, address)) == [f"{address}{PAGES[name]} is not this build's"]


def test_a_missing_page_and_a_host_that_is_down_are_told_apart(tmp_path, deployed):
    (deployed / "es/feed.xml").unlink()
    with hosted(deployed) as address:
        assert faults(check(tmp_path, address)) == [f"{address}es/feed.xml answers 404, not 200"]
    assert all("cannot be reached" in fault for fault in faults(check(tmp_path, address)))


def test_it_waits_for_the_new_build_to_appear(tmp_path, deployed):
    write(deployed, "commit.txt", "Yesterday's")
    with hosted(deployed) as address:
        command = [*SCRIPT, address, "--wait", "60"]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as waiting:
            assert waiting.stdout.readline() == "Waiting for 1 of 5 addresses...\n"
            shutil.copy(tmp_path / "_site/commit.txt", deployed)
            assert waiting.wait() == 0


def test_it_finds_its_pages_in_a_real_site(built_team_site):
    with hosted(built_team_site / "_site") as address:
        done = check(built_team_site, address)
    assert done.returncode == 0, done.stderr
