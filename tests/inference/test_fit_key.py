import os
import subprocess
import sys
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

from smallsample.basketball.shots import SHOTS
from smallsample.inference.fit_key import fit_key, source_key
from smallsample.models.skill.data.skills import Skills
from smallsample.models.skill.filter import state_space
from smallsample.models.skill.fitting.direct import DirectPosterior


def skill_key():
    return fit_key(source_key(DirectPosterior), {"three", "two", "rim"})


def test_a_constant_set_at_run_time_is_in_the_skill_model_s_key(monkeypatch):
    before = skill_key()
    with monkeypatch.context() as patch:
        patch.setattr(state_space, "FORM_DAYS", 16.0)
        assert skill_key() != before
    with monkeypatch.context() as patch:
        patch.setitem(SHOTS, "three", replace(SHOTS["three"], prior=SHOTS["two"].prior))
        assert skill_key() != before
    assert skill_key() == before


@pytest.mark.slow
def test_that_key_is_the_same_in_a_new_process_which_loads_no_pymc_for_it(pytestconfig):
    script = "from tests.inference.test_fit_key import *; print(skill_key(), 'pymc' in sys.modules)"
    settings = {"cwd": pytestconfig.rootpath, "env": os.environ | {"PYTHONHASHSEED": "7"}}
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, **settings)
    assert printed.split() == [skill_key(), "False"]


def test_a_key_does_not_depend_on_what_has_been_asked_of_the_data():
    skills, name = Skills(("three", "two")), "three"
    before = fit_key(skills, [name, name])
    assert skills.members.any()
    assert fit_key(skills, [name, name.upper().lower()]) == before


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

    keys = list(map(fit_key, kinds()))
    assert len(set(keys)) == len(keys)
    assert keys == list(map(fit_key, kinds()))
