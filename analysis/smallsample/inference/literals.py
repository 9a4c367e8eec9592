"""A value written as the Python that makes it."""

import dataclasses
import math
from collections.abc import Callable, Mapping
from datetime import date

import numpy as np
import polars as pl

MOST_ELEMENTS = 5000


class UnwritableError(Exception):
    """The value is too large to show, or of a kind that has no literal."""


def literal(value: object, name_of: Callable[[type], str], imports: set[str]) -> str:
    """`name_of` gives the name of a dataclass. `imports` gains the lines that the text needs."""

    def write(item: object) -> str:
        return literal(item, name_of, imports)

    match value:
        case np.generic():
            return write(value.item())
        case float() if not math.isfinite(value):
            return f'float("{value}")'
        case np.ndarray() if value.size <= MOST_ELEMENTS:
            imports.add("import numpy as np")
            plain = value.size and value.dtype.name in ("int64", "float64", "bool")
            kind = "" if plain else f", dtype={str(value.dtype)!r}"
            shape = "" if value.size else f".reshape({value.shape})"
            return f"np.array({write(value.tolist())}{kind}){shape}"
        case pl.Series():
            imports.add("import polars as pl")
            return f"pl.Series({value.name!r}, {write(value.to_list())})"
        case pl.DataFrame():
            imports.add("import polars as pl")
            return f"pl.DataFrame({write(value.to_dict(as_series=False))})"
        case Mapping() if len(value) <= MOST_ELEMENTS:
            return "{" + ", ".join(f"{write(k)}: {write(v)}" for k, v in value.items()) + "}"
        case list() if len(value) <= MOST_ELEMENTS:
            return f"[{', '.join(map(write, value))}]"
        case tuple() if type(value) is tuple:
            return f"({', '.join(map(write, value))}{',' * (len(value) == 1)})"
        case date():
            imports.add("import datetime")
            return repr(value)
    if value is None or type(value) in (bool, int, float, str, range):
        return repr(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = [field.name for field in dataclasses.fields(value) if field.init]
        given = ", ".join(f"{name}={write(getattr(value, name))}" for name in fields)
        return f"{name_of(type(value))}({given})"
    raise UnwritableError
