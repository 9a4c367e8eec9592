"""Running independent jobs side by side, in processes that end with the build."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager

from smallsample.errors import SmallSampleError
from smallsample.project.console import show_messages

# Each process that compiles a model holds close to a gigabyte.
WORKERS = 2


@contextmanager
def worker_pool(*, isolated: bool = False) -> Iterator[Executor]:
    """With `isolated`, each job has a new process."""
    pool = ProcessPoolExecutor(
        WORKERS,
        multiprocessing.get_context("spawn"),
        initializer=_start_worker,
        max_tasks_per_child=1 if isolated else None,
    )
    try:
        yield pool
    except BrokenExecutor:
        raise SmallSampleError(
            "One of the build's processes was ended, most likely for lack of memory. "
            "Close other programs, and build again."
        ) from None
    except BaseException:
        pool.kill_workers()
        raise
    pool.shutdown(wait=False)


def run_all[T](pool: Executor, jobs: Iterable[Callable[[], T]]) -> list[T]:
    """The results in the jobs' order. The first failure is raised at once."""
    futures = [pool.submit(job) for job in jobs]
    for future in as_completed(futures):
        future.result()
    return [future.result() for future in futures]


def _start_worker() -> None:
    show_messages()
    # A job's million rows all live to its end, so looking for garbage often only costs time.
    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
