"""Any value as plain values that change when its behaviour may.

A site's own function is followed as it stands in memory: its compiled code, and each constant,
helper and class that the code names. The rest of its file, and comments, play no part.
"""

import copyreg
import dataclasses
import dis
import importlib.util
import logging
import sys
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from types import (
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MappingProxyType,
    MethodType,
    ModuleType,
)
from typing import Any

import numpy as np
import polars as pl
import xxhash

from smallsample.project.imports import author_of, module_files
from smallsample.project.site import library_versions
from smallsample.project.starter import PACKAGE

LIBRARIES = ("arviz-stats", "llvmlite", "numba", "numpy", "nutpie", "pymc", "pytensor", "scipy")
UNFOLLOWABLE = {"globals", "eval", "exec", "__import__", "import_module", "getenv"}


class UnfollowableError(Exception):
    """What a value depends on cannot be listed."""


class Contents:
    def __init__(self) -> None:
        self.package_files: set[Path] = set()
        """Those of the package's definitions that were met, which are described by name only."""
        self._within: list[int] = []
        self._definitions: dict[object, int] = {}

    def of(self, value: Any) -> object:
        if value is None or type(value) in (bool, int, float, str):
            return value
        if id(value) in self._within:
            return ["enclosing", self._within.index(id(value))]
        self._within.append(id(value))
        try:
            return self._compound(value)
        finally:
            self._within.pop()

    def _compound(self, value: Any) -> object:
        if isinstance(value, FunctionType | type | ModuleType):
            if value in self._definitions:
                return ["definition", self._definitions[value]]
            self._definitions[value] = len(self._definitions)
            return self._definition(value)
        match value:
            case np.ndarray() if type(value) is np.ndarray and not value.dtype.hasobject:
                return [str(value.dtype), value.shape, xxhash.xxh3_128_hexdigest(value.tobytes())]
            case bytes() | complex() | range() | logging.Logger() | GetSetDescriptorType():
                return repr(value)
            case pl.DataFrame():
                return self.of(value.get_columns())
            case pl.Series():
                return [value.name, str(value.dtype), xxhash.xxh3_128_hexdigest(_column(value))]
            case pl.LazyFrame():
                return self.of(value.collect())
            case CodeType():
                signature = value.co_argcount, value.co_kwonlyargcount, value.co_flags
                names = value.co_names, value.co_varnames, value.co_freevars
                body = value.co_code, value.co_exceptiontable, value.co_consts
                return self.of([*signature, *names, *body])
            case MethodType():
                return self.of([value.__func__, value.__self__])
            case property():
                return self.of(value.fget)
            case cached_property():
                return self.of(value.func)
        if type(value) in (list, tuple):
            return [type(value).__name__, *map(self.of, value)]
        if type(value) in (set, frozenset):
            return ["set", *map(self.of, sorted(value, key=repr))]
        if type(value) is dict or isinstance(value, MappingProxyType):
            return ["dict", *map(self.of, value.items())]
        if dataclasses.is_dataclass(value) and _author(type(value)) == "package":
            # Without its cached properties, which come and go.
            fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
            return self.of([type(value), fields])
        if hasattr(type(value), "cache_clear"):
            # So that the model reads again, under watch, any file that a helper has remembered.
            value.cache_clear()
        if _author(type(value)) == "library" and hasattr(value, "__wrapped__"):
            return self.of([type(value), value.__wrapped__])
        attributes = callable(value) and hasattr(value, "__dict__") and _members(value)
        return self.of([type(value), _state(value), attributes])

    def _definition(self, value: Any) -> object:
        name, author = getattr(value, "__qualname__", value.__name__), _author(value)
        parts: list[object] = []
        if isinstance(value, FunctionType):
            parts = [_enclosed(value)] if "<locals>" in value.__code__.co_qualname else []
        if author == "package":
            self.package_files.add(Path(_file(value)))
        elif author == "library":
            module = getattr(value, "__module__", None) or value.__name__
            parts += [module, _library_version(module)]
        elif isinstance(value, FunctionType):
            used = list(self._used(value.__code__, value.__globals__ | _enclosed(value)))
            parts = [value.__code__, value.__defaults__, value.__kwdefaults__, vars(value), used]
        else:
            parts = [_members(value), getattr(value, "__bases__", ())]
        return [name, self.of(parts)]

    def _used(self, code: CodeType, scope: dict[str, Any]) -> Iterator[object]:
        """What some code reads from outside itself: for `priors.WIDTH`, only that one value."""
        if unfollowable := UNFOLLOWABLE.intersection(code.co_names):
            raise UnfollowableError(f"{code.co_name} uses {min(unfollowable)}")
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for place, step in enumerate(steps):
            if step.opname == "IMPORT_NAME":
                level, names = (before.argval for before in steps[place - 2 : place])
                module = importlib.util.resolve_name(
                    "." * level + step.argval, scope.get("__package__")
                )
                yield self._imported(module, names or ())
            elif step.opname.startswith(("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", "LOAD_FROM")):
                value = scope.get(step.argval)
                for after in takewhile(lambda s: s.opname == "LOAD_ATTR", steps[place + 1 :]):
                    if isinstance(value, type) or after.argval not in getattr(
                        value, "__dict__", ()
                    ):
                        break
                    value = vars(value)[after.argval]
                yield value
        for inner in code.co_consts:
            yield from self._used(inner, scope) if isinstance(inner, CodeType) else ()

    def _imported(self, module: str, names: tuple[str, ...]) -> object:
        """An import inside a function. Only the site's modules are loaded: libraries take long."""
        path = module.split(".")
        if path[0] == PACKAGE.name:
            for parts in (path, *([*path, name] for name in names)):
                self.package_files.update(module_files(PACKAGE.parent, parts))
            return None
        spec = importlib.util.find_spec(path[0])
        if not spec or path[0] in sys.builtin_module_names:
            return None
        place = spec.origin or next(iter(spec.submodule_search_locations or ()))
        if path[0] in sys.stdlib_module_names or author_of(place) == "library":
            return _library_version(module)
        loaded = __import__(module, fromlist=names)
        return [getattr(loaded, name, None) for name in names] or loaded


def _file(definition: Any) -> str:
    """Where a function, class or module is written. Empty for one with no file."""
    if isinstance(definition, FunctionType):
        return definition.__code__.co_filename
    module = definition
    if isinstance(definition, type):
        # A class of compiled code may name a module that does not exist.
        name = definition.__module__
        module = sys.modules.get(name) or sys.modules.get(name.partition(".")[0])
    folders = getattr(module, "__path__", ())
    return getattr(module, "__file__", None) or next(iter(folders), "")


def _author(definition: Any) -> str:
    if file := _file(definition):
        return author_of(file)
    module = getattr(definition, "__module__", None) or definition.__name__
    return "library" if module.partition(".")[0] in sys.stdlib_module_names else "site"


def _enclosed(function: FunctionType) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells if cell != type(cell)()}


def _members(definition: object) -> dict[str, Any]:
    """Less the notes that Python keeps on it, such as its line number or a cached signature."""
    return {
        name: member
        for name, member in vars(definition).items()
        if (isinstance(member, FunctionType) or not name.startswith(("__", "_abc_")))
    }


def _state(value: Any) -> object:
    """What `pickle` would keep of an object."""
    if isinstance(value, Mapping) and not isinstance(value, dict):
        return dict(value)
    try:
        reducer = copyreg.dispatch_table.get(type(value))
        state = reducer(value) if reducer else value.__reduce_ex__(4)
    except Exception as error:
        raise UnfollowableError(f"it uses a {type(value).__name__}") from error
    return state if isinstance(state, str) else [*state[:3], *(list(s or ()) for s in state[3:5])]


def _column(series: pl.Series) -> bytes:
    if series.dtype.is_float() or series.dtype.is_integer():
        return series.is_null().to_numpy().tobytes() + series.fill_null(0).to_numpy().tobytes()
    return repr(series.to_list()).encode()


def _library_version(module: str) -> str | None:
    """The numerical libraries are in every key. Any other brings in all that is installed."""
    known = (*LIBRARIES, *sys.stdlib_module_names)
    return None if module.partition(".")[0] in known else library_versions()
