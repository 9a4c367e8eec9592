import os
import time
from functools import partial

import pytest

from smallsample.pipeline.workers import WORKERS, run_all


def test_results_keep_the_order_of_their_jobs():
    assert run_all([partial(pow, 2, power) for power in range(5)]) == [1, 2, 4, 8, 16]


def test_a_spoilt_process_takes_no_other_job():
    assert len(set(run_all([os.getpid] * (WORKERS + 2), spoils=bool))) == WORKERS + 2


def test_a_failure_stops_the_other_jobs():
    with pytest.raises(ValueError, match="invalid literal"):
        run_all([partial(time.sleep, 3600), partial(int, "x")])
