"""Running independent jobs side by side, in processes that end with the build."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed

from smallsample.project.console import show_messages

# Each process that compiles a model holds close to a gigabyte.
WORKERS = 2


def run_all[T](jobs: Sequence[Callable[[], T]], *, each_afresh: bool = False) -> list[T]:
    """The results in the jobs' order. The first failure stops the rest.

    `each_afresh` gives every job a new process, as compiled models are never freed.
    """
    if len(jobs) < 2:
        return [job() for job in jobs]
    # polars cannot be forked once its threads have started.
    context = multiprocessing.get_context("spawn")
    limit = 1 if each_afresh else None
    with ProcessPoolExecutor(WORKERS, context, _start_worker, max_tasks_per_child=limit) as pool:
        futures = [pool.submit(job) for job in jobs]
        try:
            for future in as_completed(futures):
                future.result()
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.kill()
            raise
    return [future.result() for future in futures]


def _start_worker() -> None:
    show_messages()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
