"""From single free throws to trips to the line."""

import re

import polars as pl
from anyascii import anyascii

from smallsample.sources.cells import each_distinct
from smallsample.sources.headers import simplify
from smallsample.sources.rows import TRIPS, conform
from smallsample.sources.table import Table

_KINDS = (
    {"": "regular", "clearpath": "clear_path"}
    | dict.fromkeys(("technical", "tecnico", "tecnica"), "technical")
    | dict.fromkeys(("flagrant", "flagrante", "antideportiva"), "flagrant")
)
_LABEL = re.compile(
    rf"(?:freethrow|tirolibre)?({'|'.join(_KINDS)})(?:([123])(?:(?:of|de)([123]))?|([123]pt))?"
)
"""The G League awards one throw that is worth 1, 2 or 3 points."""
_MADE = "true|t|yes|y|made|make|hit|in|good|si|s|verdadero|anotad[oa]|acierto|dentro|convertido"
_MISSED = "false|f|no|n|missed|miss|out|falso|fallad[oa]|fallo|errado|fuera"


def read_results(table: Table) -> None:
    """Turn `made` into "1" or "0"."""
    table.require("made")
    number, word = (
        pl.col("made").cast(pl.Float64, strict=False),
        each_distinct(table, "made", anyascii),
    )
    made = (number == 1) | word.str.contains(f"(?i)^({_MADE})$")
    missed = (number == 0) | word.str.contains(f"(?i)^({_MISSED})$")
    result = pl.when(made).then(pl.lit("1")).when(missed).then(pl.lit("0"))
    table.parse("made", result, "says neither made nor missed. Write 1 or 0, yes or no")


def read_labels(table: Table, field: str) -> None:
    """Set `kind`, `place` and `size` from labels such as "Free Throw Flagrant 1 of 2"."""
    table.refuse(pl.col(field).is_null(), field, "does not say which free throw this is")
    label = each_distinct(table, field, _label)
    table.parse(field, label, "is an unknown free-throw label. Write 1 of 2, 2 of 2 and so on")
    parts = pl.col(field).str.split_exact(" ", 2).struct
    table.set(kind=parts[0], place=parts[1].cast(pl.Int64), size=parts[2].cast(pl.Int64))


def has_unknown_label(table: Table, field: str) -> pl.Expr:
    return each_distinct(table, field, _label).is_null()


def _label(text: str) -> str | None:
    """Kind, place and, if it is given, the size of the trip."""
    text = re.sub(r"\.0\b", "", text).replace("/", " of ")
    match = _LABEL.fullmatch(simplify(text))
    if not match or re.search(r"-\d", text) or not any(match.groups()):
        return None
    kind, place, size = _KINDS[match[1]], match[2], match[3]
    if not place:
        return f"{kind} 1 1"
    if not size:
        return f"{kind} {place}"
    return f"{kind} {place} {size}" if place <= size else None


def group_into_trips(throws: pl.DataFrame, *, timed: bool) -> pl.DataFrame:
    """One row per trip, with its pattern of makes, misses and absent shots.

    The clock stands still during a trip, so timed throws may come in any order. Otherwise a trip
    lasts while one player's places go up.
    """
    place = pl.col("place")
    series = ["game_id", "player_id", "kind", "size"]
    if timed:
        series += ["quarter", "clock"]
        trip = pl.int_range(pl.len()).over(*series, "place")
    else:
        trip = (place <= place.shift()).fill_null(True).cum_sum().over(series)
    shots = {f"shot_{n}": pl.when(place == n).then("made") for n in (1, 2, 3)}
    trips = (
        throws.with_columns(trip=trip, **shots)
        .group_by(*series, "trip", maintain_order=True)
        .agg(pl.col("season", "date", "team").first(), pl.col(*shots, "place").max())
    )
    pattern = pl.concat_str(pl.col(*shots).fill_null("-")).str.head(pl.coalesce("size", place))
    return conform(trips.with_columns(pattern=pattern), TRIPS)
