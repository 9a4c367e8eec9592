"""Readers for the columns that several layouts share."""

import logging
import re
from collections.abc import Callable
from unicodedata import normalize

import polars as pl
from anyascii import anyascii

from smallsample.sources.publishers import publisher_of
from smallsample.sources.table import Table

log = logging.getLogger(__name__)

MAX_COUNT = 100_000

ABSENT = (
    r"(?i)^([-–—]+|(dnp|dnd|nwt|nj|np|did ?n.?t|not with|inactive|(player )?suspended|injur|absent|"
    r"sick|lesi[oó]n|ausente|sancionad|enferm|no (ju[eg]|convocad)).*|out|ill|baja)$"
)
"""What stands in the cells of a game not played."""

_POSITIONS = {
    "G": "g pg sg 1 2 guard guards point combo base escolta b armador armadora",
    "F": "f sf pf 3 4 forward forwards alero alera ala alapivot ap a",
    "C": "c 5 center centre post big pivot pivote poste centro p",
    "GF": "gf wing w swingman exterior perimeter",
    "FG": "fg",
    "FC": "fc interior",
    "CF": "cf",
}
_LETTERS = {word: letters for letters, words in _POSITIONS.items() for word in words.split()}
_TOTAL = (
    r"(?i)^((grand|team|season|school|sub)[ -]?)?(totals?|totales)"
    r"( (general|(del )?equipo|team|temporada|partido))?[:.]?$|^league average$"
)
_NOBODY = (
    r"(?i)^(team|tm|equipo|opponents?|rivales|team ?/ ?coach(es)?|team rebounds|averages?)[:.]?$"
)
_CAREER = r"(?i)^(career|overall|carrera)$|\d+ (yrs?|seasons?)\b"


def position(table: Table) -> pl.Expr:
    """G, F and C, joined by hyphens, for any of the words that coaches and leagues use."""

    def letters(text: str) -> str | None:
        words = re.findall(
            r"[a-z]+|\d", re.sub(r"ala.?pivote?|\ba-p\b", "ap", anyascii(text).lower())
        )
        return "-".join(dict.fromkeys("".join(_LETTERS.get(word, "") for word in words))) or None

    return each_distinct(table, "position", letters)


def read_names(table: Table) -> None:
    """Put each player's whole name, on one line, in `name`."""
    name = pl.col("name")
    if table.has("last_name") and (table.has("first_name") != table.has("name")):
        name = pl.concat_str("first_name", "name", "last_name", separator=" ", ignore_nulls=True)
        table.headers.setdefault("name", table.headers["last_name"])
    table.set(name=name)
    publisher, name = publisher_of(table), pl.col("name")
    if publisher.surname_first:
        in_order = name.str.replace(r"^([^,]+),\s*(.+)$", "$2 $1")
        table.set(name=in_order.str.normalize("NFC").str.to_titlecase())
    elif publisher.credit.name:
        # Sports-Reference stars its Hall of Famers, and once put the id behind a backslash.
        table.set(
            player_id=pl.coalesce("player_id", name.str.extract(r"\\([\w.-]+)$")),
            name=name.str.replace(r"\*?(\\[\w.-]+)?$", ""),
        )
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


def leave_out_summaries(table: Table, *, careers: bool = True) -> None:
    """Totals below or between the players' rows, and the header where it is repeated."""

    def matches(pattern: str, *fields: str) -> pl.Expr:
        present = [pl.col(field).str.contains(pattern) for field in fields if table.has(field)]
        return pl.any_horizontal(False, *present)

    echoes = [pl.col(field) == header for field, header in table.headers.items()]
    table.leave_out(pl.sum_horizontal(0, *echoes) >= 2, "repeated headers")
    labels = "name", "date", "team", "game_id", "season", "season_id", "player_id", "number"
    sums = matches(_TOTAL, *labels) | matches(_NOBODY, "name", "player_id")
    if careers:
        sums |= matches(_CAREER, "season")
    if table.has("rank", "date") and publisher_of(table).credit.name:
        # The last row of a game log sums it, and has no label.
        sums |= pl.col("rank").is_null() & pl.col("date").is_null()
    table.leave_out(sums, "totals")


def read_minutes(table: Table) -> None:
    table.set(minutes=pl.when(~pl.col("minutes").str.contains(ABSENT)).then("minutes"))
    table.set(parsed=_minutes(pl.col("minutes")))
    unread = table.rows.filter(pl.col("minutes").is_not_null(), pl.col("parsed").is_null())
    if unread.height:
        log.warning(
            "%s: the minutes of %d row(s) are not read, as %r in row %d. No estimate needs them.",
            *(table.origin, unread.height, *unread.select("minutes", "row").row(0)),
        )
    table.set(minutes=pl.col("parsed"))


def read_whole_number(table: Table, field: str) -> None:
    text = pl.col(field).str.normalize("NFKC")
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
