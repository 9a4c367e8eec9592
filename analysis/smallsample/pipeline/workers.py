"""Running independent jobs side by side, in processes that end with the build."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any, Self, cast

from smallsample.errors import SmallSampleError
from smallsample.project.console import show_messages

# Each process that compiles a model holds close to a gigabyte.
WORKERS = 2


class Workers:
    """A process takes job after job, so as to load the libraries once."""

    def __init__(self) -> None:
        self._idle: dict[Connection, int] = {}
        """Each with the place of its last job: that of the first takes the next list's first."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            for process in multiprocessing.active_children():
                process.kill()
        else:
            for worker in self._idle:
                worker.send(None)

    def run_all[T](
        self,
        jobs: Sequence[Callable[[], T]],
        *,
        spoils: Callable[[T], bool] = lambda _: False,
        meanwhile: Callable[[], None] | None = None,
    ) -> list[T]:
        """The results in the jobs' order. A process whose result `spoils` it takes no more.

        This process does `meanwhile` once the first jobs are under way.
        """
        waiting, results = deque(enumerate(jobs)), dict[int, T]()
        busy: dict[Connection, int] = {}
        while waiting or busy:
            while waiting and len(busy) < WORKERS:
                worker = self._take()
                busy[worker], job = waiting.popleft()
                worker.send(job)
            if meanwhile:
                meanwhile()
                meanwhile = None
            worker = cast(Connection, wait(busy)[0])
            place = busy.pop(worker)
            results[place] = _answer(worker)
            if spoils(results[place]):
                worker.send(None)
            else:
                self._idle[worker] = place
        return [results[place] for place in range(len(jobs))]

    def _take(self) -> Connection:
        if not self._idle:
            return _new_worker()
        worker = min(self._idle, key=self._idle.__getitem__)
        del self._idle[worker]
        return worker


def _can_fork() -> bool:
    """A fork starts with all that is loaded, but threads, such as polars', do not survive it."""
    alone = threading.active_count() == 1 and "polars" not in sys.modules
    return alone and sys.platform == "linux"


def _new_worker() -> Connection:
    context: Any = multiprocessing.get_context("fork" if _can_fork() else "spawn")
    ours, theirs = context.Pipe()
    with theirs:
        context.Process(target=_take_jobs, args=[theirs]).start()
    return ours


def _answer(worker: Connection) -> Any:
    try:
        result, error = worker.recv()
    except EOFError, ConnectionError:
        raise SmallSampleError(
            "One of the build's processes was ended, most likely for lack of memory. "
            "Close other programs, and build again."
        ) from None
    if error:
        raise error
    return result


def _take_jobs(build: Connection) -> None:
    show_messages()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    while job := build.recv():
        try:
            result = job()
        except BaseException as error:
            # A traceback does not cross to another process.
            error.add_note(traceback.format_exc())
            build.send((None, error))
        else:
            build.send((result, None))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
