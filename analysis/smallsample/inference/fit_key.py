"""The fingerprint of everything that decides a fit's numbers."""

import inspect
import pickle
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any

import xxhash

from smallsample.project.cache import fingerprint
from smallsample.project.imports import with_imports
from smallsample.project.starter import PACKAGE

LIBRARIES = ("arviz-stats", "llvmlite", "numba", "numpy", "nutpie", "pymc", "pytensor", "scipy")
SAMPLING = Path(__file__).with_name("sampling.py")
DATA_STAGES = {"tallies", "project"}
"""What these make for a model is in its data, which is hashed itself."""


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
    return Hasher.digest([inputs, _texts(SAMPLING), _versions()])


def source_key(*definitions: Callable[..., object]) -> str:
    """For the package's own code: the text of every file behind it, and its constants now."""
    files = [Path(inspect.getfile(definition)) for definition in definitions]
    # The others may be for a fallback, which is slow to import.
    modules = [import_module(name) for name in _module_names(files[0])]
    constants = [item for one in modules for item in vars(one).items() if item[0].isupper()]
    return Hasher.digest([_texts(*files), constants])


@cache
def _module_names(file: Path) -> list[str]:
    behind = [one for one in with_imports(file, leaving=DATA_STAGES) if one.is_relative_to(PACKAGE)]
    names = (".".join(one.relative_to(PACKAGE.parent).with_suffix("").parts) for one in behind)
    return sorted(name.removesuffix(".__init__") for name in names)


@cache
def _texts(*files: Path) -> list[str]:
    return sorted(map(fingerprint, with_imports(*files, leaving=DATA_STAGES)))


@cache
def _versions() -> list[str]:
    return [*map(version, LIBRARIES), sys.version]
