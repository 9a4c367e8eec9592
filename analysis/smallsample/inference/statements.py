"""A module's top-level statements: which names each gives a value to, and which it uses."""

import ast
import linecache
import re
import symtable
import sysconfig
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, Self

INSTALLED = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]


@dataclass(eq=False)
class Source:
    """A module's text. It is imported only if a value is asked for, as PyMC takes seconds."""

    module: str
    file: str
    namespace: dict[str, Any] | None = None

    @classmethod
    def of(cls, module: str) -> Self:
        spec = find_spec(module)
        return cls(module, (spec and spec.origin) or "")

    @cached_property
    def values(self) -> dict[str, Any]:
        return vars(import_module(self.module)) if self.namespace is None else self.namespace

    @cached_property
    def lines(self) -> list[str]:
        linecache.checkcache(self.file)
        return linecache.getlines(self.file)

    def imported(self, node: ast.ImportFrom) -> str:
        """The full name of the module that this statement imports from."""
        is_package = Path(self.file).stem == "__init__"
        package = self.module if is_package else self.module.rpartition(".")[0]
        return resolve_name("." * node.level + (node.module or ""), package)

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse("".join(self.lines))

    def binding(self, name: str) -> ast.stmt | None:
        """The last statement that gives a value to this name."""
        found = [node for node in _unnested(self.tree.body) if name in names_bound(node)]
        return found[-1] if found else None

    def text(self, node: ast.stmt, without: list[ast.stmt]) -> str:
        """The statement, with its decorators and the comment above it."""
        start = first_line(node) - 1
        while start and self.lines[start - 1].lstrip().startswith("#"):
            start -= 1
        gone = {n for one in without for n in range(one.lineno - 1, one.end_lineno or 0)}
        kept = "".join(self.lines[n] for n in range(start, node.end_lineno or 0) if n not in gone)
        return re.sub(r"(?<=:\n)\n+", "", textwrap.dedent(kept)).rstrip()


def is_the_site_s(module: str) -> bool:
    """Whether it is neither this package nor an installed one."""
    top = module.partition(".")[0]
    spec = None if top == "smallsample" else find_spec(top)
    places = spec and (spec.submodule_search_locations or [str(spec.origin)] * spec.has_location)
    return any(not any(map(Path(place).is_relative_to, INSTALLED)) for place in places or [])


def first_line(node: Any) -> int:
    return min(one.lineno for one in [node, *getattr(node, "decorator_list", [])])


def _unnested(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.If | ast.Try | ast.With):
            yield from _unnested(node.body)
        else:
            yield node


def name_given(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def names_bound(node: ast.stmt) -> list[str]:
    match node:
        case ast.Import() | ast.ImportFrom():
            return [name_given(alias) for alias in node.names]
        case ast.FunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.TypeAlias():
            names = (one for one in ast.walk(node) if isinstance(one, ast.Name))
            return [one.id for one in names if isinstance(one.ctx, ast.Store)]
    return []


def is_computed(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return any(isinstance(one, ast.Call | ast.Subscript) for one in ast.walk(node))
    return isinstance(node, ast.AugAssign)


def globals_used(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_referenced() and symbol.is_global():
            yield symbol.get_name()
    for child in table.get_children():
        yield from globals_used(child)
