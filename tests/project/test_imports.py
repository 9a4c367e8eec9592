"""A study's result falls with each of the site's modules that it imports, and with no other."""

import pytest
from tests.support.sites import write

from smallsample.pipeline.scripts import load_script
from smallsample.project.file_watch import watching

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


def reads_of(script, *layers):
    with watching() as reads:
        getattr(load_script(script, layers), "run", int)()
    return reads


def files_in(reads):
    return {name for _, name in reads.states if name.endswith(".py")}


@pytest.fixture(autouse=True)
def in_the_site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("tree", TREES)
def test_the_files_are_those_that_python_runs_each_time(tmp_path, tree):
    for name, text in (TREES[tree] | {"unused.py": "", "other/priors.py": ""}).items():
        write(tmp_path, name, text)
    for _ in range(2):
        assert files_in(reads_of(tmp_path / "study.py", tmp_path)) == set(TREES[tree])


def test_imports_are_followed_from_either_layer_into_the_other(tmp_path):
    files = {"site/study.py": "import shared", "bundled/shared.py": "import own", "site/own.py": ""}
    for path, text in files.items():
        write(tmp_path, path, text)
    reads = reads_of(tmp_path / "site/study.py", tmp_path / "bundled", tmp_path / "site")
    assert files_in(reads) == set(files)


@pytest.mark.parametrize("added", ["mine.py", "mine/__init__.py"])
def test_a_module_that_was_missing_counts_once_it_is_there(tmp_path, added):
    write(tmp_path, "study.py", "try:\n    import mine\nexcept ImportError:\n    pass")
    reads = reads_of(tmp_path / "study.py", tmp_path)
    write(tmp_path, "other.py", "")
    assert reads.now() == reads
    write(tmp_path, added, "")
    assert reads.now() != reads
