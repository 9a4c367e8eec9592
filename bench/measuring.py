"""Timing whole commands, as users run them."""

import os
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile

import psutil
from tests.support.sites import CHECKOUT, COMMAND

type Rows = Iterator[tuple[str, ...]]

MEMORY_EVERY = 0.25


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float
    """The most that the command and all its children held at once."""

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


def timed(folder: Path, *command: str | Path, **variables: str) -> Cost:
    done, peaks = threading.Event(), [0]

    def watch(process: psutil.Process) -> None:
        while not done.wait(MEMORY_EVERY):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peaks.append(sum(member.memory_info().rss for member in family))

    with TemporaryFile("w+") as said:
        started = time.perf_counter()
        process = psutil.Popen(
            command, cwd=folder, env=os.environ | variables, stdout=subprocess.DEVNULL, stderr=said
        )
        threading.Thread(target=watch, args=[process], daemon=True).start()
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        seconds = time.perf_counter() - started
        done.set()
        if process.wait():
            said.seek(0)
            raise RuntimeError(f"{command} failed:\n{said.read()}")
    return Cost(seconds, max(peaks) / 1e9)


def median_of(rounds: int, seconds: Callable[[], float]) -> float:
    return statistics.median(seconds() for _ in range(rounds))


def against(ratio: float, target: float) -> str:
    return f"{ratio:.1f} times ({'meets' if ratio >= target else 'MISSES'} {target:g})"


@dataclass
class Workshop:
    """A scratch folder for sites."""

    folder: Path

    def site(self, name: str, *options: str) -> Path:
        timed(self.folder, COMMAND, "new", name, *options)
        (self.folder / name / ".venv").symlink_to(CHECKOUT / ".venv")
        return self.folder / name

    def make(self, site: Path) -> Cost:
        """`make` with this environment as the set-up, and compiler caches of the site's own."""
        return timed(
            site,
            *("make", "--old-file", ".venv/.installed"),
            NUMBA_CACHE_DIR=f"{site}-numba",
            PYTENSOR_FLAGS=f"base_compiledir={site}-pytensor",
        )

    @cached_property
    def nba(self) -> tuple[Path, Cost]:
        """The bundled site, and what it cost to build with no caches."""
        site = self.site("nba")
        return site, self.make(site)
