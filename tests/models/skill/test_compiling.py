import os
import subprocess
import sys

import pytest
from tests.models.skill.simulated import at_mode

from smallsample.models.skill import estimate_skill
from smallsample.models.skill.filter import kalman
from smallsample.models.skill.filter.compiling import compile_filter
from smallsample.models.skill.fitting.direct import DirectPosterior
from smallsample.models.skill.fitting.fit import modelled_skills, training_seasons


def test_set_up_compiles_the_very_code_that_a_build_runs(located_league):
    compile_filter()
    tallies = located_league.tallies
    estimate_skill(tallies, at_mode(tallies))
    posterior = DirectPosterior(training_seasons(tallies, modelled_skills(tallies))[0])
    posterior.log_density(posterior.vector)
    passes = kalman.log_likelihood, kalman.smooth, kalman.differentiate, kalman.sum_covariances
    assert [len(one.signatures) for one in passes] == [1, 1, 1, 1]


@pytest.mark.release
def test_code_compiled_just_now_and_code_from_the_cache_agree_to_the_bit(tmp_path, pytestconfig):
    script = """
from tests.models.skill.simulated import BOX, ZONES, at_mode, simulate_league
from smallsample.models.skill import estimate_skill
tallies = simulate_league(players=100, seasons=3, skills=BOX + ZONES).tallies
print(estimate_skill(tallies, at_mode(tallies)).seasons["lower"].to_list())
"""
    settings = {
        "env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        "cwd": pytestconfig.rootpath,
    }
    fresh, cached = (
        subprocess.check_output([sys.executable, "-c", script], **settings) for _ in range(2)
    )
    assert list(tmp_path.rglob("*.nbc"))
    assert fresh == cached
