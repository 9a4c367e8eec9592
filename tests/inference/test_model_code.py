"""The code that a post shows is run here as a reader would run it, with nothing else in scope."""

import importlib
import inspect
import sys
from datetime import date
from functools import partial

import numpy as np
import polars as pl
import pymc as pm
import pytest
from tests.studies.running import bundled
from tests.support.sites import write

from smallsample.inference.model_code import model_code
from smallsample.models.named import MODELS

OWN_MODEL = """
import json

import pymc as pm

from own_lib import priors
from own_lib.priors import ALPHA as A

# In logits.
SCALE = 0.25
UNUSED = "private"
model = "private too"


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
    built = pasted(model_code(model, data)["code"])[model.__name__](data)
    assert built.str_repr() == model(data).str_repr()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rookies-pooled", "rookies-hierarchical", "three-point-change"])
def test_the_published_analyses_need_nothing_from_the_package(name, pasted):
    model, data = model_and_data(name)
    code = model_code(model, data)["code_with_data"]
    assert "smallsample" not in code
    assert same_density(pasted(code)["trace"], model(data))


@pytest.fixture
def own(tmp_path, monkeypatch):
    write(tmp_path, "own_model.py", OWN_MODEL)
    write(tmp_path, "own_lib/priors.py", OWN_PRIORS)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("own_model")
    for name in ("own_model", "own_lib", "own_lib.priors"):
        del sys.modules[name]


@pytest.mark.parametrize(
    "data", [{"made": np.array([3, 5])}, pl.DataFrame({"made": [3, 5], "day": date(2026, 1, 5)})]
)
def test_a_site_s_own_model_comes_with_what_it_uses_of_its_file_and_no_more(own, pasted, data):
    for model in (own.build, partial(own.build, centre=2)):
        code = model_code(model, data)["code_with_data"]
        assert "# In logits.\nSCALE = 0.25" in code and inspect.getsource(own.build) in code
        assert "private" not in code and "json" not in code and "around" not in code
        assert pasted(code)["trace"].str_repr() == model(data).str_repr()


def test_a_closure_is_shown_as_it_is_written_and_never_with_data(own):
    shown = model_code(own.around(2), {"made": np.array([3, 5])})
    assert "lambda data: build(data, centre)" in shown["code"] and "def build" in shown["code"]
    assert shown["code_with_data"] is None


@pytest.mark.parametrize("made", [np.zeros(100_000), object()])
def test_data_that_is_too_large_or_has_no_literal_is_not_written(own, made):
    shown = model_code(own.build, {"made": made})
    assert shown["code"] and shown["code_with_data"] is None


def test_lists_of_unequal_lengths_are_written_as_they_are(own, pasted):
    data = {"made": [3, 5], "by_game": [[3], [2, 3]]}
    assert pasted(model_code(own.build, data)["code_with_data"])["data"] == data


def test_a_function_with_no_source_has_no_code():
    assert set(model_code(eval("lambda data: None"), {}).values()) == {None}
