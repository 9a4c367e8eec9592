"""A model's source as a post shows it: its function, under what that uses of the same file.

The rest of the file is left out, as a study may hold what its author did not mean to publish.
"""

import ast
import inspect
import symtable
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import date
from functools import partial
from pprint import pformat
from textwrap import dedent, indent

import numpy as np
import polars as pl

MOST_VALUES = 5000
FOR_DATA = """import datetime
from math import inf, nan
import numpy as np
import polars as pl
import pymc as pm
"""


def model_code(model: Callable[..., object], data: object) -> dict[str, str | None]:
    """`code`, and `code_with_data`, which ends by sampling. None where there can be none."""
    call, shown = partial(model), dict.fromkeys(["code", "code_with_data"])
    # A function typed at a prompt has no source, and some data has no literal.
    with suppress(OSError, TypeError, SyntaxError):
        function = inspect.unwrap(call.func)
        file, own = "".join(inspect.findsource(function)[0]), dedent(inspect.getsource(function))
        shown["code"] = _under_definitions(own, file)
        if function.__name__.isidentifier() and not function.__closure__:
            named = (f"{name}={_literal(value)}" for name, value in call.keywords.items())
            given = ", ".join([*map(_literal, call.args), "data", *named])
            ending = f"data = {_literal(data)}\nmodel = {function.__name__}({given})"
            script = f"{own}\n\n{ending}\ntrace = pm.sample(model=model)\n"
            shown["code_with_data"] = _under_definitions(script, FOR_DATA + file)
    return shown


def _under_definitions(code: str, file: str) -> str:
    lines, start, statements = file.splitlines(keepends=True), 0, []
    for node in ast.parse(file).body:
        # With the comments and blank lines above it.
        statements.append("".join(lines[start : node.end_lineno]))
        start = node.end_lineno or start
    defined, wanted = _names(code)
    wanted, chosen = wanted - defined, set[str]()
    while more := {text for text in statements if _names(text)[0] & wanted} - chosen:
        chosen |= more
        wanted |= {name for text in more for name in _names(text)[1]} - defined
    once = {text.strip(): text for text in statements if text in chosen}
    return f"{''.join(once.values())}\n\n{code}".strip() + "\n"


def _names(code: str) -> tuple[set[str], set[str]]:
    """Those that it defines at its top level, and those of that level that it uses."""
    scopes = [symtable.symtable(code, "", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    symbols = (symbol for scope in scopes for symbol in scope.get_symbols())
    return (
        {one.get_name() for one in scopes[0].get_symbols() if one.is_local()},
        {one.get_name() for one in symbols if one.is_global() and one.is_referenced()},
    )


def _literal(value: object) -> str:
    match value:
        case np.generic():
            return _literal(value.item())
        case np.ndarray() if value.size > MOST_VALUES:
            raise TypeError
        case list() | pl.Series() if len(value) > MOST_VALUES:
            raise TypeError
        case np.ndarray():
            return f"np.array({_literal(value.tolist())})"
        case pl.Series():
            return f"pl.Series({_literal(value.to_list())})"
        case pl.DataFrame():
            return f"pl.DataFrame({_literal(value.to_dict())})"
        case Mapping():
            return _enclosed("{", [f"{k!r}: {_literal(v)}" for k, v in value.items()], "}")
        case None | int() | float() | str() | date() | range() | list() | tuple():
            return pformat(value, compact=True)
    if not is_dataclass(value):
        raise TypeError
    given = [f"{one.name}={_literal(getattr(value, one.name))}" for one in fields(value)]
    return _enclosed(f"{type(value).__name__}(", given, ")")


def _enclosed(opening: str, items: list[str], closing: str) -> str:
    return "\n".join([opening, *(indent(f"{item},", "    ") for item in items), closing])
