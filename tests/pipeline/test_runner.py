"""When a study runs again, without building any page."""

import json
import logging
import shutil

import pytest
from tests.support.sites import edit, write, write_post

from smallsample.pipeline import runner
from smallsample.pipeline.runner import run_studies
from smallsample.project.posts import read_posts
from smallsample.project.site import Site
from smallsample.project.starter import PACKAGE, STARTER

STUDY = """
import importlib

import polars as pl
from lib.model import mean
from three_point_change import run as bundled

def run(study):
    ages = pl.read_csv("/".join(["data", "ages"]) + ".csv")
    study.summary(total=mean() + ages["age"].sum() + importlib.import_module("late").VALUE)
"""
FILES = {
    "analysis/studies/mine.py": STUDY,
    "analysis/studies/lib/model.py": "from lib.priors import A\ndef mean():\n    return A",
    "analysis/studies/lib/priors.py": "A = 100",
    "analysis/studies/late.py": "VALUE = 10",
    "data/ages.csv": "age\n1\n",
}


@pytest.fixture
def total(team_site, monkeypatch, caplog):
    """Gives the study's result, and whether it had to run."""
    for name, text in FILES.items():
        write(team_site, name, text)
    write_post(team_site, "mine", "", "study: mine")
    monkeypatch.setattr(logging.getLogger("smallsample"), "propagate", True)
    monkeypatch.setattr(runner, "run_all", lambda _, jobs: [job() for job in jobs])
    caplog.set_level(logging.INFO, "smallsample")

    def run(root=team_site):
        caplog.clear()
        monkeypatch.chdir(root)
        site = Site.at(root)
        posts = [post for post in read_posts(site, ["en", "es"]) if post.slug == "mine"]
        folder = run_studies(site, None, [], posts, None, 1, required="")["mine"]
        return json.loads((folder / "summary.json").read_text())["total"], "Running" in caplog.text

    return run


def test_a_study_follows_each_file_that_it_uses(total, team_site):
    assert total() == (111, True)
    for name, expected in [
        ("analysis/studies/lib/priors.py", 211),
        ("analysis/studies/late.py", 221),
        ("data/ages.csv", 222),
    ]:
        edit(team_site, name, "1", "2")
        assert total() == (expected, True)


def test_other_files_and_a_move_of_the_site_rerun_nothing(total, team_site, tmp_path):
    total()
    for name in ("data/other.csv", "analysis/studies/other.py", "site/styles/90-mine.css"):
        write(team_site, name, "")
    assert total() == (111, False)
    moved = shutil.copytree(team_site, tmp_path / "deeper/site")
    assert total(moved) == (111, False)
    edit(moved, "data/ages.csv", "1", "2")
    assert total(moved) == (112, True)


def test_a_file_that_replaces_a_bundled_one_reruns_the_study(total, team_site):
    total()
    write(team_site, "analysis/studies/three_point_change.py", "run = None")
    assert total() == (111, True)


def test_no_study_depends_on_how_pages_are_made():
    sources = [*STARTER.glob("analysis/studies/*.py"), PACKAGE / "study.py"]
    stages = ("profiles", "backtest", "figures", "models", "inference", "tallies")
    sources += [file for stage in stages for file in (PACKAGE / stage).rglob("*.py")]
    assert [file for file in sources if "smallsample.publish" in file.read_text()] == []
