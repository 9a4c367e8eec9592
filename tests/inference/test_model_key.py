"""Two models have one key only if they have one posterior."""

import inspect
import os
import pickle
import subprocess
import sys

import numpy as np
import pymc as pm
import pytensor
import pytensor.tensor as pt
import pytest
from tests.support.sites import edit, write

from smallsample.inference.model_key import model_key
from smallsample.inference.nuts import numba_only
from smallsample.models.three_point_change import model as change
from smallsample.pipeline.scripts import load_script

pytestmark = pytest.mark.slow

STUDY = """
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial

import numpy as np
import pymc as pm

import lib.settings
from lib.model import prior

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

def shifted(n, by=17):
    return n - by

def outer(enclosed):
    return lambda: enclosed

inner, bound = outer(18), partial(shifted, 19)

def model(data):
    # A comment.
    from late import LATE
    scaled = [Scale.of(x) for x in globals()["TABLE"]["guard"]]
    extras = Side.HOME.value, Scale().half, remembered(), inner(), bound(), np.log(20)
    with pm.Model() as built:
        pm.Normal("skill", [prior(), lib.settings.SD, LATE, *scaled, *extras])
    return built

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
SEEN = np.array([0.1, 0.5, 0.9, 0.3])


@pytest.fixture(autouse=True)
def as_in_a_fit():
    with numba_only():
        yield


@pytest.fixture
def key(tmp_path):
    for name, text in FILES.items():
        write(tmp_path, name, text)
    return lambda: model_key(load_script(tmp_path / "study.py", [tmp_path]).model(None))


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


def test_a_constant_set_at_run_time_is(monkeypatch):
    counts = change.TwoSeasons(["a"], np.array([[1, 2]]), np.array([[5, 6]]))
    before = model_key(change.change_model(counts))
    monkeypatch.setattr(change, "SPREAD_SCALE", 4)
    assert model_key(change.change_model(counts)) != before


def recurrence(lag):
    start = {"initial": pt.ones(4), "taps": [-4, -lag]}
    options = {"non_sequences": [pm.Normal("a")], "n_steps": 4, "return_updates": False}
    means = pytensor.scan(lambda old, new, a: old + a * new, outputs_info=[start], **options)
    pm.Normal("y", means, observed=SEEN)


def correlated(eta):
    root, *_ = pm.LKJCholeskyCov("root", n=2, eta=eta, sd_dist=pm.Exponential.dist(1))
    pm.MvNormal("y", 0, chol=root, observed=SEEN.reshape(2, 2))


def in_order(k):
    first, second = [pm.Normal("a"), pm.Normal("b")][:: 3 - 2 * k]
    pm.Normal("y", first - second, observed=SEEN)


def one_far_value(k):
    pm.Normal("y", pm.Normal("a"), observed=np.insert(np.zeros(5000), 2500, k))


KINDS = {
    "data": one_far_value,
    "shared data": lambda k: pm.Normal("a", pm.Data("centre", k)),
    "family": lambda k: [pm.HalfNormal, pm.HalfCauchy][k - 1]("a", 1),
    "transform": lambda k: pm.HalfNormal("a", **[{}, {"default_transform": None}][k - 1]),
    "start": lambda k: pm.Normal("a", initval=k),
    "name": lambda k: pm.Normal(f"a{k}"),
    "labels": lambda k: pm.modelcontext(None).add_coord("d", [k]) or pm.Normal("a", dims="d"),
    "deterministic": lambda k: pm.Deterministic("b", pm.Normal("a") + k),
    "potential": lambda k: pm.Potential("b", pm.Normal("a") * k),
    "operands": in_order,
    "axis": lambda k: pm.Deterministic("b", pm.Normal("a", shape=(2, 2)).sum(axis=k - 1)),
    "own density": lambda k: pm.CustomDist("a", logp=lambda value: -k * value**2),
    "spline": lambda k: pm.Interpolated("a", np.arange(4.0), np.array([1.0, k, 2, 1])),
    "inner graph": lambda k: pm.Truncated("a", pm.Gamma.dist(2, k), upper=4),
    "scan": recurrence,
    "correlated": correlated,
}


def key_of(kind, k):
    with pm.Model() as model:
        KINDS[kind](k)
    return model_key(model)


@pytest.mark.parametrize("kind", KINDS)
def test_each_part_of_a_model_is_in_its_key(kind):
    assert key_of(kind, 1) == key_of(kind, 1) != key_of(kind, 2)


def test_a_key_is_the_same_in_a_new_process_whatever_this_one_has_done(pytestconfig):
    inspect.signature(np.log)
    with pm.Model() as model:
        correlated(1)
    model.compile_dlogp()(model.initial_point())
    script = f"""from tests.inference.test_model_key import *
with numba_only(): print(*(key_of(kind, 1) for kind in {list(KINDS)}))"""
    settings = {"cwd": pytestconfig.rootpath, "env": os.environ | {"PYTHONHASHSEED": "7"}}
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, **settings)
    assert printed.split() == [key_of(kind, 1) for kind in KINDS]


class Doubling:
    __name__ = "doubling"

    def __call__(self, value):
        return 2 * value


@pytest.mark.parametrize("code", [lambda value: value, Doubling()])
def test_a_model_that_calls_python_code_has_no_key(code):
    with pm.Model() as model:
        pm.Potential("b", pytensor.wrap_py([pt.dscalar], [pt.dscalar])(code)(pm.Normal("a")))
    with pytest.raises(pickle.PicklingError, match=r"it calls .*(<lambda>|Doubling)"):
        model_key(model)
