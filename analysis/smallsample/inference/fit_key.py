"""The fingerprint of everything that decides a fit's numbers."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from smallsample.project.cache import fingerprint
from smallsample.project.imports import with_imports

LIBRARIES = ("arviz-stats", "llvmlite", "numba", "numpy", "nutpie", "pymc", "pytensor", "scipy")
SAMPLER = Path(__file__).with_name("sampler.py")


def fit_key(model: Callable[..., object], *inputs: object) -> str:
    """Changes with the inputs, the model's code, the code that it imports, or a library."""
    files = with_imports(
        Path(inspect.getfile(model)).absolute(), model.__module__, into_package=True
    )
    files |= with_imports(SAMPLER, f"{__package__}.sampler", into_package=True)
    sources = sorted((file.name, fingerprint(file)) for file in files)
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


@cache
def _versions() -> list[str]:
    return [version(library) for library in LIBRARIES]
