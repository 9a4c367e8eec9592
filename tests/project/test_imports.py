import subprocess
import sys

import pytest
from tests.support.sites import write

from smallsample.project.imports import with_imports
from smallsample.project.starter import PACKAGE, STARTER

RAN = """
import pathlib, sys, study
getattr(study, "run", int)()
files = [getattr(module, "__file__", None) for module in sys.modules.values()]
print(*(file for file in files if file and pathlib.Path.cwd() in pathlib.Path(file).parents))
"""
TREES = {
    "a neighbour": {"study.py": "import json, priors", "priors.py": ""},
    "inside a function": {"study.py": "def run():\n    from priors import A", "priors.py": "A = 1"},
    "absolute, from a sub-package": {
        "study.py": "from lib.model import A",
        "lib/__init__.py": "",
        "lib/model.py": "from lib.priors import A",
        "lib/priors.py": "A = 1",
    },
    "folders without __init__.py": {
        "study.py": "import lib.deep.model",
        "lib/deep/model.py": "from lib import priors",
        "lib/priors.py": "",
    },
    "relative": {
        "study.py": "from lib.deep import model",
        "lib/deep/model.py": "from . import near\nfrom ..priors import A\nfrom .. import far",
        "lib/deep/near.py": "",
        "lib/priors.py": "A = 1",
        "lib/far.py": "",
    },
    "what the parents import": {
        "study.py": "import lib.deep.model",
        "lib/__init__.py": "from . import settings",
        "lib/settings.py": "",
        "lib/deep/__init__.py": "",
        "lib/deep/model.py": "",
    },
    "a star": {
        "study.py": "from lib import *",
        "lib/__init__.py": "__all__ = ['priors']",
        "lib/priors.py": "",
    },
    "a circle": {"study.py": "import one", "one.py": "import two", "two.py": "import one"},
}


@pytest.mark.parametrize("tree", TREES)
def test_the_files_are_those_that_python_runs(tmp_path, tree):
    for name, text in (TREES[tree] | {"unused.py": "", "other/priors.py": ""}).items():
        write(tmp_path, name, text)
    ran = subprocess.check_output([sys.executable, "-S", "-c", RAN], cwd=tmp_path, text=True)
    found = with_imports(tmp_path / "study.py", roots=[tmp_path])
    assert set(map(str, found)) == set(ran.split())
    assert len(found) == len(TREES[tree])


def test_imports_are_followed_from_either_layer_into_the_other(tmp_path):
    files = {"site/study.py": "import shared", "bundled/shared.py": "import own", "site/own.py": ""}
    for path, text in files.items():
        write(tmp_path, path, text)
    found = with_imports(
        tmp_path / "site/study.py", roots=[tmp_path / "bundled", tmp_path / "site"]
    )
    assert found == {tmp_path / path for path in files}


def test_the_package_is_followed_no_further_than_it_is_used(tmp_path):
    write(tmp_path, "study.py", "import numpy\nfrom smallsample.project.console import debugging")
    script = tmp_path / "study.py"
    assert with_imports(script) == {script, PACKAGE / "project/console.py"}
    assert with_imports(script, leaving=["project"]) == {script}


def test_no_bundled_study_depends_on_how_pages_are_made():
    studies = STARTER / "analysis/studies"
    found = with_imports(*studies.glob("*.py"), PACKAGE / "study.py", roots=[studies])
    assert PACKAGE / "models/skill/filter/kalman.py" in found
    assert not [file for file in found if file.is_relative_to(PACKAGE / "publish")]
