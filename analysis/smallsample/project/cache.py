"""Folders of results, found by a fingerprint of everything that went into them."""

import glob
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

import xxhash
from filelock import FileLock, Timeout

KEPT_PER_NAME = 4
READS = "reads.json"

type Use = Literal["file", "names", "contents"]
"""What was asked of a path: one file, a folder's names, or all in a file, folder or pattern."""


def fingerprint(*parts: object) -> str:
    """Hash plain values by their JSON, and a Path by the names and bytes of what it holds."""
    text = json.dumps(parts, sort_keys=True, default=_describe)
    return xxhash.xxh3_128_hexdigest(text.encode())


def _describe(value: object) -> object:
    return file_hashes(value) if isinstance(value, Path) else str(value)


def files_under(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file below a folder with its relative name, less hidden files and bytecode."""
    for parent, folders, files in folder.walk(follow_symlinks=True):
        folders[:] = filter(_is_listed, folders)
        prefix = "".join(f"{part}/" for part in parent.parts[len(folder.parts) :])
        yield from ((prefix + name, parent / name) for name in files if _is_listed(name))


def file_hashes(path: Path) -> dict[str, str]:
    files = [("", path)] if path.is_file() else files_under(path)
    return {name: xxhash.xxh3_64_hexdigest(file.read_bytes()) for name, file in files}


def file_times(folder: Path | str, prefix: str = "") -> dict[str, tuple[int, int]]:
    """The size and time of each of `files_under` a folder, which is quicker than reading them."""
    times: dict[str, tuple[int, int]] = {}
    # An editor may replace a file between its listing and its reading.
    with suppress(FileNotFoundError, NotADirectoryError):
        for entry in list(os.scandir(folder)):
            if not _is_listed(entry.name):
                continue
            if entry.is_dir():
                times |= file_times(entry.path, f"{prefix}{entry.name}/")
            else:
                with suppress(FileNotFoundError):
                    stat = entry.stat()
                    times[prefix + entry.name] = stat.st_size, stat.st_mtime_ns
    return times


def _is_listed(name: str) -> bool:
    return name[0] != "." and name != "__pycache__"


def file_state(use: Use, path: str) -> str:
    try:
        if use == "names":
            return fingerprint(sorted(set(os.listdir(path)) - {"__pycache__"}))  # noqa: PTH208
        if use == "file":
            return fingerprint(Path(path) if Path(path).is_file() else Path(path).exists())
        found = glob.glob(path, recursive=True)  # noqa: PTH207 (a pattern may hold a whole path)
        return fingerprint({name: Path(name) for name in {path, *found}})
    except OSError:
        return "unreadable"


@dataclass
class Reads:
    """The files that went into a result but not into its key, as only making it shows them."""

    states: dict[tuple[Use, str], str] = field(default_factory=dict)

    def now(self) -> Self:
        return type(self)({read: file_state(*read) for read in self.states})

    def save(self, folder: Path) -> None:
        rows = sorted([*read, state] for read, state in self.states.items())
        (folder / READS).write_text(json.dumps(rows))

    @classmethod
    def load(cls, folder: Path) -> Self:
        rows = json.loads((folder / READS).read_bytes()) if (folder / READS).exists() else []
        return cls({(use, path): state for use, path, state in rows})


def reads_unchanged(folder: Path) -> bool:
    """Whether the files behind the results in a folder are as they were."""
    try:
        reads = Reads.load(folder)
    except ValueError:
        return False
    return reads.now() == reads


@dataclass(frozen=True)
class Cache:
    root: Path
    sealed_by: Callable[[Path], object] = file_hashes

    def folder(self, name: str, key: str, make: Callable[[Path], object]) -> Path:
        """The folder that `make` fills for this key, made now unless it is stored and intact.

        A second process that wants the same name waits for the first one's result.
        """
        shelf = self.root / name
        shelf.mkdir(parents=True, exist_ok=True)
        with FileLock(shelf / ".lock"):
            entry, seal = shelf / key, shelf / f"{key}.seal"
            if self.holds(name, key):
                return self.entry(name, key)
            seal.unlink(missing_ok=True)
            shutil.rmtree(entry, ignore_errors=True)
            entry.mkdir()
            make(entry)
            # The seal is written last, so an interrupted entry never counts as stored.
            seal.write_bytes(self._seal(entry))
            _drop_oldest(shelf, KEPT_PER_NAME)
        return entry

    def entry(self, name: str, key: str) -> Path:
        """The folder of an entry that is known to be held, which now counts as the latest used."""
        (self.root / name / f"{key}.seal").touch()
        return self.root / name / key

    def holds(self, name: str, key: str) -> bool:
        entry = self.root / name / key
        with suppress(OSError):
            seal = entry.with_suffix(".seal").read_bytes()
            return entry.is_dir() and seal == self._seal(entry) and reads_unchanged(entry)
        return False

    def _seal(self, entry: Path) -> bytes:
        return fingerprint(self.sealed_by(entry)).encode()

    def keep_latest(self, names: str) -> None:
        """Delete all but the latest entry of each name that fits a pattern and is not in use."""
        for shelf in self.root.glob(names):
            with suppress(Timeout), FileLock(shelf / ".lock", blocking=False):
                _drop_oldest(shelf, 1)

    def forget_since(self, moment: float) -> None:
        """Unseal the entries made after a time."""
        for seal in self.root.glob("*/*.seal"):
            with suppress(FileNotFoundError):
                if seal.with_suffix("").stat().st_mtime >= moment:
                    seal.unlink()


def _drop_oldest(shelf: Path, kept: int) -> None:
    seals = sorted(shelf.glob("*.seal"), key=lambda seal: -seal.stat().st_mtime_ns)
    for seal in seals[kept:]:
        seal.unlink()
    for entry in shelf.iterdir():
        if entry.is_dir() and not entry.with_suffix(".seal").exists():
            shutil.rmtree(entry)
