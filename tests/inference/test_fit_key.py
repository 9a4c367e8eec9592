import inspect
import subprocess
import sys
import threading
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest
from tests.support.sites import edit, write

from smallsample.inference.fit_key import UNKNOWN, fit_key
from smallsample.pipeline.scripts import load_script
from smallsample.project.site import library_versions

STUDY = """
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial, singledispatch

import numpy as np

import lib.settings
from lib.model import prior
from smallsample.models.posterior import interval

LABEL = "an axis"
TABLE = {"guard": np.array([11.0]), "names": {"a", "b", "c"}}

class Side(Enum):
    HOME = 12

@dataclass(frozen=True)
class Base:
    width: float = 13
    @property
    def half(self):
        return self.width / 14

class Scale(Base):
    @staticmethod
    def of(x):
        return x * 15

@cache
def remembered():
    return 16

def countdown(n, by=17):
    return countdown(n - by) if n > 0 else 0

def outer(enclosed):
    return lambda: enclosed

inner, bound = outer(18), partial(countdown, 19)

def model(data):
    # A comment.
    import pymc as pm
    from late import LATE
    scaled = [Scale.of(x) for x in TABLE["guard"]]
    extras = Side.HOME, remembered(), inner(), bound(), np.log(20), interval
    return prior(), lib.settings.SD, LATE, scaled, extras

def run(study):
    print(LABEL, "a title")
"""
FILES = {
    "study.py": STUDY,
    "lib/model.py": "from lib.priors import A\ndef prior(): return A\ndef draw(): return 'x'",
    "lib/priors.py": "A, UNUSED = 21, 'unused'",
    "lib/settings.py": "SD, COLOUR = 22, 'red'",
    "late.py": "LATE, OTHER = 23, 'other'",
}


@pytest.fixture
def key(tmp_path):
    for name, text in FILES.items():
        write(tmp_path, name, text)
    return lambda: fit_key(load_script(tmp_path / "study.py", [tmp_path]).model, "name")


@pytest.mark.parametrize("number", [str(n) for n in range(11, 24)])
def test_every_value_that_a_model_reaches_is_in_its_key(key, tmp_path, number):
    before = key()
    (name,) = [name for name, text in FILES.items() if number in text]
    edit(tmp_path, name, number, "99")
    assert key() != before
    edit(tmp_path, name, "99", number)
    assert key() == before


@pytest.mark.parametrize(
    "text", ["an axis", "a title", "A comment.", "'x'", "unused", "red'", "other"]
)
def test_nothing_else_in_its_files_is(key, tmp_path, text):
    before = key()
    (name,) = [name for name, source in FILES.items() if text in source]
    edit(tmp_path, name, text, text.upper())
    write(tmp_path, "study.py", "\n\n" + (tmp_path / "study.py").read_text())
    assert key() == before


def test_a_key_is_the_same_in_a_new_process_which_loads_no_pymc_for_it(key, tmp_path):
    script = """
import sys, pathlib
from smallsample.inference.fit_key import fit_key
from smallsample.pipeline.scripts import load_script
folder = pathlib.Path(sys.argv[1])
print(fit_key(load_script(folder / "study.py", [folder]).model, "name"), "pymc" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert printed.split() == [key(), "False"]


def test_a_key_does_not_depend_on_what_the_process_did_before(key, tmp_path, monkeypatch):
    before = key()
    inspect.signature(np.log)
    write(tmp_path, "setuptools/_vendor/packaging-1.0.dist-info/METADATA", "")
    monkeypatch.syspath_prepend(tmp_path / "setuptools/_vendor")
    library_versions.cache_clear()
    assert key() == before


def test_data_is_known_by_its_content():
    def kinds():
        long = np.zeros(5000)
        long[2500] = 1
        columns = [[1, 2], [2, 1], [1, None], [1, 0], [1.0, np.nan], [1.0, None], ["1", "2"]]
        columns += [[date(2026, 1, day)] for day in (1, 2)]
        frames = [
            kind({name: c}) for kind in (dict, pl.DataFrame) for name in "ab" for c in columns
        ]
        frames += [
            pd.DataFrame({"a": [1, 2], "b": ["x", y]}, index=[0, i]) for y in "yz" for i in (1, 2)
        ]
        masked = [np.ma.masked_equal([1, 2], hidden) for hidden in (1, 2)]
        return [np.zeros(5000), long, *masked, *frames]

    keys = [fit_key(len, "name", data) for data in kinds()]
    assert len(set(keys)) == len(keys)
    assert keys == [fit_key(len, "name", data) for data in kinds()]


@pytest.mark.parametrize("model", [lambda _: globals()["FILES"], threading.Lock().acquire])
def test_a_model_that_cannot_be_followed_matches_no_stored_fit(model):
    assert fit_key(model, "name").startswith(UNKNOWN)
    assert fit_key(model, "name") != fit_key(model, "name")
