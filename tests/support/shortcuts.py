"""What lets the tests make a hundred builds: no new process, and no work done twice.

Each goes by all that it is given, and never by one of the caches that the tests check.
"""

import shutil
from concurrent.futures import Executor, Future
from pathlib import Path

from filelock import FileLock

from smallsample.project.cache import fingerprint


class InThisProcess(Executor):
    def __init__(self, *_, **__):
        """It takes a process pool's arguments."""

    def submit(self, job):
        future = Future()
        future.set_result(job())
        return future

    def kill_workers(self):
        """There are none."""


def remembering_quarto(render, store: Path):
    """Quarto's `_run`, which renders a staged document only if it has never seen the same."""

    def run(command, stage, names, sources):
        project = {path.name: path for path in stage.iterdir() if path.is_file()}
        kept = {name: store / fingerprint(project, stage / f"page-{name}") for name in names}
        new = [name for name in names if not kept[name].with_suffix(".txt").exists()]
        for name in set(names) - set(new):
            shutil.rmtree(stage / f"page-{name}")
        said = render(command, stage, new, sources) if new else {}
        with FileLock(store / ".lock"):
            for name, entry in kept.items():
                if not entry.with_suffix(".txt").exists():
                    shutil.copytree(stage / f"page-{name}", entry)
                    entry.with_suffix(".txt").write_text(said.get(name, ""))
                shutil.copytree(entry, stage / f"page-{name}", dirs_exist_ok=True)
            return {name: entry.with_suffix(".txt").read_text() for name, entry in kept.items()}

    return run
