"""A model function as a script that runs alone, with the imports, constants and helpers it uses."""

import ast
import inspect
import re
import symtable
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import accumulate
from math import inf
from types import FunctionType, ModuleType
from typing import Any

from smallsample.inference.literals import UnwritableError, literal
from smallsample.inference.statements import (
    Source,
    first_line,
    globals_used,
    is_computed,
    is_the_site_s,
    name_given,
    names_bound,
)

# A model with more lines than this behind it imports them from the package instead.
LONGEST = 250
WIDTH = 96


class UnfitError(Exception):
    """The code is too long to show, or two of its modules give one name to different things."""


class Script:
    def __init__(self, shows: Callable[[str], bool], room: float) -> None:
        self.shows = shows
        """Whether a module's code is copied in, where it would otherwise be imported."""
        self.imports: set[str] = set()
        self.blocks: list[str] = []
        self._room = room
        self._origins: dict[str, str] = {}
        self._home = Source("", "", {})

    def __str__(self) -> str:
        imports = sorted(self.imports, key=lambda line: (line.startswith("from"), line))
        text = "\n".join(imports)
        for before, block in zip(["", *self.blocks], self.blocks, strict=False):
            spacious = any(re.search("^(def|class) ", one, re.M) for one in (before, block))
            text += ("\n\n\n" if spacious else "\n" if before else "\n\n") + block
        return text.strip() + "\n"

    def add_function(self, function: FunctionType) -> str:
        """Add it after all that it uses, and return its name."""
        code = function.__code__
        self._home = source = Source(function.__module__, code.co_filename, function.__globals__)
        node = next(
            node
            for node in ast.walk(source.tree)
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and first_line(node) == code.co_firstlineno
            and getattr(node, "name", "<lambda>") == code.co_name
        )
        for name, value in inspect.getclosurevars(function).nonlocals.items():
            if self._is_new(name, source.file):
                self._add_value(name, value)
        if isinstance(node, ast.Lambda):
            self._add_text(source, f"build_model = {ast.unparse(node)}", [])
            return "build_model"
        self._is_new(node.name, source.file)
        self._add_statement(source, node)
        return node.name

    def literal(self, value: object) -> str:
        return literal(value, self._add_class, self.imports)

    def _add_value(self, name: str, value: object) -> None:
        if isinstance(value, ModuleType):
            self.imports.add(f"import {value.__name__} as {name}")
        elif isinstance(value, FunctionType):
            self._alias(name, self.add_function(value))
        else:
            self.blocks.append(f"{name} = {self.literal(value)}")

    def _add_class(self, kind: type) -> str:
        name = kind.__name__
        if self._home.values.get(name) is kind:
            self._add_name(self._home, name)
        elif getattr(sys.modules.get(kind.__module__), name, None) is kind:
            self._add_member(kind.__module__, name, name)
        else:
            raise UnwritableError
        return name

    def _is_new(self, name: str, origin: str) -> bool:
        is_new = name not in self._origins
        if self._origins.setdefault(name, origin) != origin:
            raise UnfitError
        return is_new

    def _add_name(self, source: Source, name: str, user: str = "") -> None:
        node = source.binding(name)
        if isinstance(node, ast.Import | ast.ImportFrom):
            self._add_import(source, node, name, user)
        elif node and self._is_new(name, source.file):
            # A constant that is worked out, or read from a file, is shown as its value.
            if is_computed(node):
                with suppress(UnwritableError):
                    self.blocks.append(f"{name} = {self.literal(source.values[name])}")
                    return
            for other in names_bound(node):
                self._is_new(other, source.file)
            self._add_statement(source, node)

    def _add_statement(self, source: Source, node: ast.stmt) -> None:
        body = node.body if isinstance(node, ast.FunctionDef) else []
        inner: list[ast.stmt] = [n for n in body if isinstance(n, ast.Import | ast.ImportFrom)]
        self._add_text(source, source.text(node, inner), inner)

    def _add_text(self, source: Source, text: str, inner_imports: list[Any]) -> None:
        self._room -= text.count("\n") + 1
        if self._room < 0:
            raise UnfitError
        for name in globals_used(symtable.symtable(text, source.file, "exec")):
            inner = next((node for node in inner_imports if name in names_bound(node)), None)
            if inner:
                self._add_import(source, inner, name, text)
            else:
                self._add_name(source, name, text)
        self.blocks.append(text)

    def _add_import(
        self, source: Source, node: ast.Import | ast.ImportFrom, name: str, user: str
    ) -> None:
        alias = next(one for one in node.names if name_given(one) == name)
        if isinstance(node, ast.ImportFrom):
            self._add_member(source.imported(node), alias.name, name, user)
        elif self.shows(alias.name):
            self._add_module(alias.name, alias.asname or alias.name, user)
        else:
            self.imports.add(f"import {ast.unparse(alias)}")

    def _add_member(self, module: str, name: str, known_as: str, user: str = "") -> None:
        if self.shows(module):
            source = Source.of(module)
            if not source.binding(name):
                self._add_module(f"{module}.{name}", known_as, user)
                return
            self._add_name(source, name)
            if name != known_as and self._is_new(known_as, source.file):
                self._alias(known_as, name)
        elif self._is_new(known_as, module):
            if _is_ours(module) and name.isupper():
                with suppress(UnwritableError):
                    self._add_value(known_as, Source.of(module).values[name])
                    return
            self.imports.add(f"from {module} import {name}{f' as {known_as}' * (name != known_as)}")

    def _add_module(self, module: str, name: str, user: str) -> None:
        """Stand in for a module, with those of its members that the text `user` reads."""
        self.imports.add("from types import SimpleNamespace")
        for path in accumulate(name.split("."), "{}.{}".format):
            self._alias(path, "SimpleNamespace()")
        source = Source.of(module)
        for member in re.findall(rf"\b{re.escape(name)}\.(\w+)", user):
            if source.binding(member):
                self._add_name(source, member)
                self._alias(f"{name}.{member}", member)

    def _alias(self, new: str, old: str) -> None:
        if new != old and f"{new} = {old}" not in self.blocks:
            self.blocks.append(f"{new} = {old}")


def listing(model: Callable[..., object], *data: object) -> str | None:
    """The script that defines the model and, given its data, samples it.

    None where there is no source, as at a prompt, or a value cannot be written out.
    """
    function, given, named = model, data, {}
    if isinstance(model, partial):
        function, given, named = model.func, (*model.args, *data), model.keywords
    if not isinstance(function, FunctionType):
        return None
    for shows, room in [(_is_ours, LONGEST), (is_the_site_s, inf), (lambda _: False, inf)]:
        script = Script(shows, room)
        with suppress(UnfitError, UnwritableError, StopIteration):
            name = script.add_function(function)
            settings = [f"{key}={script.literal(value)}" for key, value in named.items()]
            if data:
                *fixed, last = map(script.literal, given)
                script.imports.add("import pymc as pm")
                script.blocks.append(_wrapped(f"data = {last}"))
                call = f"{name}({', '.join([*fixed, 'data', *settings])})"
                script.blocks.append(f"model = {call}\ntrace = pm.sample(model=model)")
            elif function is not model:
                script.imports.add("from functools import partial")
                fixed = [name, *map(script.literal, given), *settings]
                script.blocks.append(f"{name} = partial({', '.join(fixed)})")
            return str(script)
    return None


def listings(call: object) -> dict[str, str | None]:
    """A fit's `code` and `code_with_data`, from the partial that gives its model the data."""
    if not isinstance(call, partial):
        return {"code": None, "code_with_data": None}
    *fixed, data = call.args
    model = partial(call.func, *fixed, **call.keywords) if fixed or call.keywords else call.func
    return {"code": listing(model), "code_with_data": listing(model, data)}


def _wrapped(line: str) -> str:
    """Broken after commas that are outside strings."""
    lines = [""]
    for piece in re.findall(r"""(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^,'"])+,?|,""", line):
        starts_field = re.match(r" \w+=\D", piece)
        if lines[-1] and (starts_field or len(lines[-1] + piece) > WIDTH):
            lines.append("   ")
        lines[-1] += piece
    return "\n".join(lines)


def _is_ours(module: str) -> bool:
    return module.startswith("smallsample.models.") or is_the_site_s(module)
