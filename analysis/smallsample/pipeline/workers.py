"""Running independent jobs side by side, in processes that end with the build."""

import multiprocessing
import os
import resource
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack

from smallsample.project.console import show_messages

# Each process that compiles a model holds close to a gigabyte.
WORKERS = 2
SWOLLEN = 600 * 2**20
"""A process that has held this many bytes gives little of it back, and is replaced."""


def run_all[T](
    jobs: Sequence[Callable[[], T]], *, spoils: Callable[[T], bool] = lambda _: False
) -> list[T]:
    """The results in the jobs' order. The first failure stops the rest.

    A process takes job after job, to load the libraries once, unless a result `spoils` it.
    """
    if len(jobs) < 2:
        return [job() for job in jobs]
    waiting, results = deque(enumerate(jobs)), dict[int, T]()
    running: dict[Future[tuple[T, bool]], tuple[int, ProcessPoolExecutor]] = {}
    with ExitStack() as workers:

        def start_next(worker: ProcessPoolExecutor | None) -> None:
            if waiting:
                place, job = waiting.popleft()
                worker = worker or workers.enter_context(_new_worker())
                running[worker.submit(_run, job)] = place, worker

        try:
            for _ in range(WORKERS):
                start_next(None)
            while running:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    place, worker = running.pop(future)
                    results[place], swollen = future.result()
                    if spent := swollen or spoils(results[place]) or not waiting:
                        worker.shutdown(wait=False)
                    start_next(None if spent else worker)
        except BaseException:
            for process in multiprocessing.active_children():
                process.kill()
            raise
    return [results[place] for place in range(len(jobs))]


def _new_worker() -> ProcessPoolExecutor:
    # polars cannot be forked once its threads have started.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)


def _run[T](job: Callable[[], T]) -> tuple[T, bool]:
    result, unit = job(), 1 if sys.platform == "darwin" else 1024
    return result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit > SWOLLEN


def _start_worker() -> None:
    show_messages()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
