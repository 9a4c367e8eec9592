import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from smallsample.errors import SmallSampleError
from smallsample.pipeline.workers import WORKERS, run_all, worker_pool

pytestmark = pytest.mark.slow


def results(jobs, **options):
    with worker_pool(**options) as pool:
        return run_all(pool, jobs)


def test_results_keep_the_order_of_their_jobs():
    assert results([partial(pow, 2, power) for power in range(5)]) == [1, 2, 4, 8, 16]


def test_jobs_share_processes_unless_they_are_isolated():
    jobs = [os.getpid] * (WORKERS + 2)
    assert len(set(results(jobs))) <= WORKERS
    assert len(set(results(jobs, isolated=True))) == len(jobs)


def test_a_failure_stops_the_other_jobs():
    with pytest.raises(ValueError, match="invalid literal"):
        results([partial(time.sleep, 3600), partial(int, "x")])


def test_a_process_that_is_ended_is_reported():
    with pytest.raises(SmallSampleError, match="lack of memory"):
        results([partial(signal.raise_signal, signal.SIGKILL), partial(time.sleep, 3600)])


def test_workers_can_use_polars_after_the_build_itself_has():
    script = """
import functools, polars as pl
from smallsample.pipeline.workers import run_all, worker_pool
total = pl.LazyFrame({"x": range(10**5)}).group_by(pl.col("x") % 7).len().select(pl.sum("len"))
total.collect()
with worker_pool() as pool:
    print(*(one.item() for one in run_all(pool, [functools.partial(total.collect)] * 2)))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120)
    assert printed == "100000 100000\n"
