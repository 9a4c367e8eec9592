"""Noticing which files a site's own code reads as it runs.

Python reports what it opens itself. polars and its like open files in compiled code, so calls to
functions such as `read_csv` count too, and so does a file's name spelt out in the code.
"""

import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Literal

from smallsample.project.cache import Reads, Use, file_state
from smallsample.project.starter import PACKAGE

READER = re.compile(r"(read|scan|open)_")
QUESTIONS = ("exists", "is_file", "isfile")
AUDITED: dict[str, Use] = {
    "open": "file",
    "sqlite3.connect": "file",
    "os.listdir": "names",
    "os.scandir": "names",
}
FILE_NAME = re.compile(r"[\w./-]{1,200}\.\w+")
DEVICES = re.compile("/dev/(?!shm/)|/proc/|/sys/")
MONITOR = 4
"""A number that `sys.monitoring` leaves free of debuggers, profilers and coverage."""
INSTALLED = re.compile("/site-packages/|/dist-packages/|/compiledir_")
"""The last is where PyTensor keeps the modules that it generates."""
STANDARD = ("<frozen ", f"{sysconfig.get_path('stdlib')}/")

_watches: list[Reads] = []
_written: set[str] = set()


@contextmanager
def watching() -> Iterator[Reads]:
    """Gives the files imported or read inside the block, each as it was when first read."""
    _install()
    _watches.append(reads := Reads())
    sys.monitoring.set_events(MONITOR, sys.monitoring.events.PY_START)
    sys.monitoring.restart_events()
    try:
        yield reads
    finally:
        sys.monitoring.set_events(MONITOR, sys.monitoring.events.NO_EVENTS)
        _watches.clear()
        _written.clear()


@cache
def author_of(file: str) -> Literal["package", "library", "site"]:
    """Whose file this is. Bundled studies count as the site's."""
    path = f"{file}/"
    if path.startswith(f"{PACKAGE}/"):
        return "site" if path.startswith(f"{PACKAGE}/starter/") else "package"
    return "library" if INSTALLED.search(path) or path.startswith(STANDARD) else "site"


@cache
def _install() -> None:
    sys.addaudithook(_on_audit)
    sys.meta_path.append(_MissingModules())
    sys.monitoring.use_tool_id(MONITOR, "smallsample")
    sys.monitoring.register_callback(MONITOR, sys.monitoring.events.PY_START, _on_call)


class _MissingModules:
    """The last of Python's finders, so it is asked only for what the others did not find."""

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None, /) -> None:
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
        if _watches and author_of(next(one for one in files if "importlib" not in one)) == "site":
            stems = [Path(folder, name.rpartition(".")[2]) for folder in path or sys.path]
            _note("file", [f"{stem}{ending}" for stem in stems for ending in ("", ".py")])


def _on_audit(event: str, arguments: tuple[Any, ...]) -> None:
    if _watches and event in AUDITED and _site_asks(sys._getframe(1)):
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            _written.update(_paths(arguments[0]))
        else:
            _note(AUDITED[event], arguments[0] or ".")


def _on_call(code: CodeType, _: int) -> object:
    author = author_of(code.co_filename)
    if author == "library" and (READER.match(code.co_name) or code.co_name in QUESTIONS):
        frame = sys._getframe(1)
        if code.co_argcount and _site_asks(frame):
            use: Use = "file" if code.co_name in QUESTIONS else "contents"
            _note(use, frame.f_locals[code.co_varnames[0]])
        return None
    if author == "site" and code.co_filename.endswith(".py"):
        if code.co_name == "<module>":
            _note("file", code.co_filename)
        texts = " ".join(value for value in code.co_consts if isinstance(value, str))
        folders = Path(), Path(code.co_filename).parent
        named = (folder / name for name in FILE_NAME.findall(texts) for folder in folders)
        _note("file", list(filter(os.path.isfile, named)))
    return sys.monitoring.DISABLE


def _site_asks(frame: FrameType | None) -> bool:
    """Whether libraries are at work for the site's code, and not for this package or an import."""
    while frame and author_of(frame.f_code.co_filename) == "library":
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return False
        frame = frame.f_back
    return not frame or author_of(frame.f_code.co_filename) == "site"


def _paths(given: object) -> list[str]:
    """Relative inside the working folder, so that a site can be moved with its caches."""
    several = given if isinstance(given, list | tuple) else [given]
    names = (os.fsdecode(name) for name in several if isinstance(name, str | os.PathLike))
    names = (f"{Path.home()}{name[1:]}" if name[:2] == "~/" else name for name in names)
    whole = (Path(name).absolute() for name in names if name and "\0" not in name)
    here = Path.cwd()
    return [
        str(path.relative_to(here) if path.is_relative_to(here) else path)
        for path in whole
        if author_of(str(path)) == "site" and not DEVICES.match(str(path))
    ]


def _note(use: Use, given: object) -> None:
    for path in _paths(given):
        if path not in _written and _watches and (use, path) not in _watches[-1].states:
            _watches[-1].states[use, path] = file_state(use, path)
