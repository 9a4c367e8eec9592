"""Versions that are named in more than one file must agree."""

import json
import sys
import tomllib

import pytest
from plotly.offline import get_plotlyjs_version
from tests.support.sites import CHECKOUT, write

from smallsample.project.tools import browser_libraries

BROWSER = json.loads((CHECKOUT / "site/package.json").read_text())


def test_the_package_requires_the_python_that_set_up_installs():
    major, minor = map(int, (CHECKOUT / ".python-version").read_text().split("."))
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">={major}.{minor},<{major}.{minor + 1}"
    assert sys.version_info[:2] == (major, minor)


def test_every_build_of_plotly_js_is_the_one_that_plotly_py_writes_for():
    versions = {at for name, at in BROWSER["dependencies"].items() if name.startswith("plotly")}
    assert versions == {get_plotlyjs_version()}


@pytest.mark.parametrize(("behind", "npm"), [(0, "npm"), (1, "from conda-forge")])
def test_the_npm_on_path_is_used_only_with_the_required_node(tmp_path, monkeypatch, behind, npm):
    version = int(BROWSER["engines"]["node"].removeprefix(">=")) - behind
    for program in ("node", "npm"):
        write(tmp_path, program, f"#!/bin/sh\necho v{version}.1.0\n")
        (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(browser_libraries, "conda_program", lambda *_: ["from conda-forge"])
    assert browser_libraries.find_npm() == [npm]
