"""The fingerprint of everything that decides a fit's numbers."""

import inspect
import pickle
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any

import xxhash

from smallsample.errors import SmallSampleError
from smallsample.project.cache import fingerprint

LIBRARIES = ("arviz-stats", "llvmlite", "numba", "numpy", "nutpie", "pymc", "pytensor", "scipy")
NO_NUTPIE = "nutpie has no build for this Python. Run `make`, which installs one that has."
MODELS = "smallsample.models."


class Hasher(pickle.Pickler):
    """Pickles a value by what it holds, so that equal values give equal bytes in any process."""

    @classmethod
    def digest(cls, value: object) -> str:
        hasher = cls(file := BytesIO(), protocol=4)
        # Without this, a pickle also says which of its equal parts are one object.
        hasher.fast = True
        hasher.dump(value)
        return xxhash.xxh3_128_hexdigest(file.getbuffer())

    def persistent_id(self, value: Any) -> object:
        if isinstance(value, set | frozenset):
            return sorted(map(self.digest, value))
        if is_dataclass(value) and not isinstance(value, type):
            # Without its cached properties, which come and go.
            return [type(value).__name__, *(getattr(value, one.name) for one in fields(value))]
        return None


def fit_key(*inputs: object) -> str:
    """Changes with the inputs, the samplers' code or a numerical library."""
    return Hasher.digest([inputs, _machinery()])


def source_key(posterior: Callable[..., object]) -> str:
    """For a bundled model: the text of its files, and their constants as they are now."""
    modules = [sys.modules[posterior.__module__]]
    for module in modules:
        for used in map(inspect.getmodule, vars(module).values()):
            if used and used.__name__.startswith(MODELS) and used not in modules:
                modules.append(used)
    constants = [item for one in modules for item in vars(one).items() if item[0].isupper()]
    # Its folder also holds the PyMC form of the model, which is slow to import.
    files = [Path(inspect.getfile(one)) for one in modules]
    return Hasher.digest([fingerprint(files[0].parent, files), constants])


@cache
def _machinery() -> object:
    if not find_spec("nutpie"):
        raise SmallSampleError(NO_NUTPIE)
    return fingerprint(Path(__file__).parent), [*map(version, LIBRARIES), sys.version]
