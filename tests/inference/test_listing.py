"""The code that a post shows is run here as a reader would run it, with nothing else in scope."""

import importlib
import subprocess
import sys
from datetime import date
from functools import partial

import numpy as np
import polars as pl
import pymc as pm
import pytest
from tests.studies.running import bundled
from tests.support.sites import write

from smallsample.inference.listing import listing
from smallsample.models.named import MODELS

OWN_MODEL = """
import json
from pathlib import Path

import pymc as pm

from own_lib import priors
from own_lib.priors import ALPHA as A

SCALE = json.loads(Path(__file__).with_name("scale.json").read_text())
UNUSED = "private"


def _spread():
    return SCALE


def build(data, centre=0):
    with pm.Model() as model:
        pm.Normal("shift", centre, _spread())
        pm.Binomial("made", n=9, p=pm.Beta("rate", A, priors.beta()), observed=data["made"])
    return model


def around(centre):
    return lambda data: build(data, centre)
"""
OWN_PRIORS = "# Worth ten throws.\nALPHA = 7\n\ndef beta():\n    return 10 - ALPHA\n"


@pytest.fixture
def pasted(monkeypatch):
    monkeypatch.setattr(pm, "sample", lambda model: model)

    def run(code):
        names = {"__name__": "__main__"}
        exec(code, names)
        return names

    return run


def same_density(one, other):
    point = {name: value + 0.1 for name, value in one.initial_point().items()}
    densities = [model.compile_logp(mode="FAST_COMPILE")(point) for model in (one, other)]
    return np.isfinite(densities[0]) and densities[0] == densities[1]


class AskedError(Exception):
    """Carries the model function and the data that a fit was about to sample."""

    seed = 0

    def fit(self, _name, model, data, *_, **__):
        raise AskedError(model, data)


def model_and_data(name):
    with pytest.raises(AskedError) as asked:
        MODELS[name](bundled().until(date(2025, 4, 13)).last_seasons(2), AskedError())
    return asked.value.args


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_every_model_s_code_builds_that_model(name, pasted):
    model, data = model_and_data(name)
    built = pasted(listing(model))[model.__name__](data)
    assert built.str_repr() == model(data).str_repr()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rookies-pooled", "rookies-hierarchical", "three-point-change"])
def test_the_published_analyses_need_nothing_from_the_package(name, pasted):
    model, data = model_and_data(name)
    code = listing(model, data)
    assert "smallsample" not in code
    assert same_density(pasted(code)["trace"], model(data))


@pytest.fixture
def own(tmp_path, monkeypatch):
    write(tmp_path, "own_model.py", OWN_MODEL)
    write(tmp_path, "own_lib/priors.py", OWN_PRIORS)
    write(tmp_path, "scale.json", "0.25")
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("own_model")
    for name in ("own_model", "own_lib", "own_lib.priors"):
        del sys.modules[name]


@pytest.mark.parametrize("data", [{"made": np.array([3, 5])}, pl.DataFrame({"made": [3, 5]})])
def test_a_site_s_own_priors_and_helpers_are_written_out(own, pasted, data):
    for model in (own.build, own.around(2), partial(own.build, centre=2)):
        code = listing(model, data)
        assert "# Worth ten throws.\nALPHA = 7" in code and "SCALE = 0.25" in code
        assert "own_lib" not in code and "private" not in code
        assert pasted(code)["trace"].str_repr() == model(data).str_repr()


def test_data_that_is_too_large_is_not_written(own):
    assert listing(own.build, {"made": np.zeros(100_000)}) is None


@pytest.mark.slow
def test_a_listing_is_made_without_importing_pymc():
    script = """import sys
from smallsample.inference.listing import listing
from smallsample.models.rookies.hierarchical import hierarchical_model
from smallsample.models.skill.fitting.model import skill_model
assert listing(hierarchical_model) and listing(skill_model)
print("pytensor" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
