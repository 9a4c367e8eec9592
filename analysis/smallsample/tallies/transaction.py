"""All-or-nothing changes to the data folder, which survive a kill and a second process.

New files are written to a draft folder. Renaming that folder is the commit. Whoever holds the lock
next moves the committed files into place, so nobody reads half a change.
"""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

LOCK, DRAFT, COMMITTED = ".lock", ".draft", ".committed"


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    """Sole use of the folder, with any interrupted change finished first."""
    with FileLock(data_dir / LOCK):
        _move_into_place(data_dir)
        yield


def commit(data_dir: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write all of these files or none, and name those that changed. Hold the lock.

    Empty content deletes a file.
    """
    changed = changed_files(data_dir, files)
    draft = data_dir / DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    for name in changed:
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        with (draft / name).open("wb") as file:
            file.write(files[name])
            file.flush()
            os.fsync(file.fileno())
    draft.rename(data_dir / COMMITTED)
    _move_into_place(data_dir)
    return changed


def changed_files(data_dir: Path, files: Mapping[str, bytes]) -> list[str]:
    return [name for name, content in files.items() if content != _content(data_dir / name)]


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _move_into_place(data_dir: Path) -> None:
    committed = data_dir / COMMITTED
    if not committed.exists():
        return
    for file in [path for path in committed.rglob("*") if path.is_file()]:
        target = data_dir / file.relative_to(committed)
        if file.stat().st_size:
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
        else:
            target.unlink(missing_ok=True)
    shutil.rmtree(committed)
