"""The fingerprint of everything that decides a fit's numbers."""

import ast
import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from smallsample.project.cache import fingerprint

LIBRARIES = ("arviz-stats", "llvmlite", "numba", "numpy", "nutpie", "pymc", "pytensor", "scipy")
PACKAGE = Path(__file__).parents[1]
SAMPLER = PACKAGE / "inference" / "sampler.py"


def fit_key(model: Callable[..., object], *inputs: object) -> str:
    """Changes with the inputs, the model's code, the code that it imports, or a library."""
    files = _with_imports(Path(inspect.getfile(model)), SAMPLER)
    sources = sorted(fingerprint(file) for file in files)
    captured = inspect.getclosurevars(model).nonlocals
    return fingerprint(model.__qualname__, sources, _content([captured, *inputs]), _versions())


def _content(value: Any) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {f.name: _content(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return [[_content(key), _content(item)] for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [_content(item) for item in value]
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.dtype.hasobject:
            return array.tolist()
        return [array.dtype.str, array.shape, xxhash.xxh3_128_hexdigest(array.tobytes())]
    return value


def _with_imports(*files: Path) -> set[Path]:
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        if file not in found:
            found.add(file)
            waiting += _imported_files(file)
    return found


def _imported_files(file: Path) -> Iterator[Path]:
    """The files of this package, and those beside it, that a file imports anywhere in its text."""
    for level, name in _imports(file.read_bytes()):
        ours = not level and name.partition(".")[0] == PACKAGE.name
        root = PACKAGE.parent if ours else file.parents[max(level - 1, 0)]
        stem = root.joinpath(*name.split("."))
        yield from filter(Path.is_file, [stem.with_suffix(".py"), stem / "__init__.py"])


@cache
def _imports(source: bytes) -> list[tuple[int, str]]:
    """Each name that may be an imported module, with the number of dots before it."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = node.module or ""
            inner = [f"{module}.{alias.name}" for alias in node.names]
            names += [(node.level, name) for name in (module, *inner)]
    return names


@cache
def _versions() -> list[str]:
    return [version(library) for library in LIBRARIES]
