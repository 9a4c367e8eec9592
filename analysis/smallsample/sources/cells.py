"""Readers for the columns that several layouts share."""

import logging
import re
from collections.abc import Callable
from unicodedata import normalize

import polars as pl

from smallsample.sources.table import Table

log = logging.getLogger(__name__)

MAX_COUNT = 100_000

_POSITIONS = (
    {name: name.upper() for name in ("g", "g-f", "f-g", "f", "f-c", "c-f", "c")}
    | dict.fromkeys(("pg", "sg", "guard", "base", "escolta"), "G")
    | dict.fromkeys(("sf", "pf", "forward", "alero", "alera", "ala-pívot", "ala-pivot"), "F")
    | dict.fromkeys(("center", "centre", "pívot", "pivot"), "C")
    | {"guard-forward": "G-F", "forward-guard": "F-G"}
    | {"forward-center": "F-C", "center-forward": "C-F"}
)
POSITION = pl.col("position").str.to_lowercase().replace_strict(_POSITIONS, default=None)


def read_names(table: Table) -> None:
    """Put each player's whole name, on one line, in `name`."""
    name = pl.col("name")
    if table.has("last_name") and (table.has("first_name") != table.has("name")):
        name = pl.concat_str("first_name", "name", "last_name", separator=" ", ignore_nulls=True)
        table.headers.setdefault("name", table.headers["last_name"])
    table.set(name=name)
    table.set(name=each_distinct(table, "name", _one_line))
    table.refuse(pl.col("name").str.len_chars() > 200, "name", "is too long for a name")


def _one_line(name: str) -> str | None:
    return (
        " ".join(re.sub(r"[\x00-\x1f\x7f\ufeff\u200b]", " ", normalize("NFC", name)).split())
        or None
    )


def each_distinct(table: Table, field: str, read: Callable[[str], str | None]) -> pl.Expr:
    """Apply a Python function once to each distinct text of a column."""
    texts = table.rows[field].drop_nulls().unique().to_list()
    values = {text: read(text) for text in texts}
    return pl.col(field).replace_strict(values, default=None, return_dtype=pl.String)


def leave_out_summaries(table: Table) -> None:
    """Totals below or between the players' rows, and the header where it is repeated."""
    total = r"(?i)^((grand|team|season) totals?|totals?|totales|total equipo|league average):?$"
    labels = pl.col("name", "date", "team", "game_id", "season_id", "player_id")
    table.leave_out(pl.any_horizontal(labels.str.contains(total)), "totals")
    if table.has("name"):
        table.leave_out(pl.col("name") == table.headers["name"], "repeated headers")


def read_minutes(table: Table) -> None:
    table.set(parsed=_minutes(pl.col("minutes")))
    unread = table.rows.filter(pl.col("minutes").is_not_null(), pl.col("parsed").is_null())
    if unread.height:
        log.warning(
            "%s: the minutes of %d row(s) are not read, as %r in row %d. No estimate needs them.",
            *(table.origin, unread.height, *unread.select("minutes", "row").row(0)),
        )
    table.set(minutes=pl.col("parsed"))


def read_whole_number(table: Table, field: str) -> None:
    text = pl.col(field)
    table.refuse(
        text.str.contains(r"^[1-9]\d*[.,]\d{3}$"),
        field,
        "is a fraction or has a thousands separator. Write counts as plain whole numbers",
    )
    number = text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    table.set(value=pl.when(number.is_finite()).then(number))
    value = pl.col("value")
    table.refuse(value < 0, field, "is negative, and a count cannot be")
    table.refuse(
        value != value.floor(),
        field,
        "is not a whole number. Per-game averages cannot give counts: export totals or game logs",
    )
    table.refuse(value > MAX_COUNT, field, f"is above the limit of {MAX_COUNT:,} for a count")
    table.parse(field, value.cast(pl.Int64), "is not a number")


def read_id(table: Table, field: str) -> None:
    """A numeric id, which a spreadsheet may have turned into 2544.0."""
    table.require(field)
    number = pl.col(field).cast(pl.Float64, strict=False)
    whole = pl.when(number == number.floor(), number >= 0).then(number.cast(pl.Int64, strict=False))
    table.parse(field, whole.cast(pl.String), "is not an id: ids are whole numbers")


def _minutes(text: pl.Expr) -> pl.Expr:
    """31, 31.5, 31:30 or PT31M30.00S."""
    clock = text.str.extract_groups(r"^(?:PT)?(\d+)(?:\.0+)?[:M](\d\d?(?:\.\d+)?)(?:S|:00)?$")
    from_clock = clock.struct[0].cast(pl.Float64) + clock.struct[1].cast(pl.Float64) / 60
    plain = text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return pl.coalesce(pl.when(plain.is_between(0, MAX_COUNT)).then(plain), from_clock)
