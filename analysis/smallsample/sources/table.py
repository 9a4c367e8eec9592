"""A table of text from a source file, which knows where each cell came from."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import NamedTuple

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.headers import BOX_SCORE, NAMES, USUAL_NAMES, find_fields, simplify
from smallsample.sources.options import YearIs


class UnknownLayoutError(SmallSampleError):
    """Not a table we can count. Beside one that is, as in a workbook, it is passed over."""


class Grid(NamedTuple):
    """Cells under their headers, before anyone knows what they hold."""

    origin: str
    headers: Sequence[str | None]
    cells: pl.LazyFrame
    first_row: int
    facts: Mapping[str, str] | None = None
    """Fields that the file gives once for all the rows."""


class Table:
    """`rows` has a column for every field, empty where the file lacks it, and `row` numbers."""

    def __init__(
        self,
        origin: str,
        headers: Sequence[str | None],
        cells: pl.LazyFrame,
        first_row: int,
        facts: Mapping[str, str] | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> None:
        fields = find_fields(headers, columns or {})
        self.origin = origin
        self.all_headers = [(header or "").strip() for header in headers]
        self.headers = {field: self.all_headers[index] for field, index in fields.items()}
        self.left_out: Counter[str] = Counter()
        self.fields_read: Collection[str] = BOX_SCORE
        self.neighbours = [origin]
        """The origins of all the tables of its file."""
        self.says_phase = False
        self.year_is: YearIs | None = None
        # "NA" is how R writes an empty cell.
        texts = {
            field: pl.nth(index).cast(pl.String).str.strip_chars().replace(["", "NA"], None)
            for field, index in fields.items()
        }
        self.rows = (
            cells.select(**texts)
            .with_row_index("row", first_row)
            .filter(pl.any_horizontal(False, *(pl.col(field).is_not_null() for field in fields)))
            .collect()
            .with_columns(pl.lit(None, pl.String).alias(f) for f in NAMES if f not in fields)
        )
        for field, value in (facts or {}).items():
            if not self.has(field) and not (field == "season" and self.has("season_id")):
                self.supply(field, value, field)

    def supply(self, field: str, value: str, source: str) -> None:
        """Give every row a field that no column holds."""
        self.headers[field] = source
        self.set(**{field: pl.lit(value)})

    def use_as(self, field: str, other: str) -> None:
        self.headers[field] = self.headers[other]
        self.set(**{field: pl.col(other)})

    def unused_headers(self) -> list[str]:
        used = {header for field, header in self.headers.items() if field in self.fields_read}
        return [header for header in self.all_headers if header and header not in used]

    def has(self, *fields: str) -> bool:
        return all(field in self.headers for field in fields)

    @property
    def names_players(self) -> bool:
        return self.has("name") or self.has("last_name")

    def any(self, condition: pl.Expr) -> bool:
        return self.rows.select(condition.any()).item()

    def set(self, **fields: pl.Expr) -> None:
        self.rows = self.rows.with_columns(**fields)

    def part(self, flag: str) -> Table:
        """The rows that a column marks, as a table to read on its own."""
        part = copy(self)
        part.rows = self.rows.filter(flag)
        return part

    def leave_out(self, condition: pl.Expr, what: str) -> None:
        """Drop rows, and count them for the report."""
        before = self.rows.height
        self.rows = self.rows.remove(condition)
        self.left_out += {what: before - self.rows.height}

    def require(self, *fields: str) -> None:
        """Refuse the file unless each of these columns is there and filled in."""
        for field in fields:
            if not self.has(field):
                raise self.missing(field)
            self.refuse(pl.col(field).is_null(), field, "is empty")

    def parse(self, field: str, value: pl.Expr, cause: str) -> None:
        """Replace a column by its values, refusing the first text that gives none."""
        self.set(parsed=value)
        self.refuse(pl.col(field).is_not_null() & pl.col("parsed").is_null(), field, cause)
        self.rows = self.rows.drop(field).rename({"parsed": field})

    def refuse(self, condition: pl.Expr, field: str, cause: str) -> None:
        """Stop at the first row that meets the condition. The cause may name its {fields}."""
        if self.any(condition):
            row = self.rows.filter(condition).row(0, named=True)
            cell = "the cell" if row[field] is None else repr(str(row[field])[:80])
            raise SmallSampleError(
                f"{self.origin}, row {row['row']}, column {self.headers.get(field, field)}: "
                f"{cell} {cause.format(**row)}."
            )

    def refuse_repeated(self, field: str) -> None:
        header = self.headers[field]
        if sum(simplify(other) == simplify(header) for other in self.all_headers) > 1:
            raise SmallSampleError(f"{self.origin}: two columns are named {header}. Keep one.")

    def missing(self, field: str) -> SmallSampleError:
        usual = USUAL_NAMES.get(field, field)
        return SmallSampleError(
            f"{self.origin}: no column gives the {field.replace('_', ' ')}. Name one {usual}, or "
            f"pass --column {usual}=HEADER. {self.describe_headers()}"
        )

    def describe_headers(self) -> str:
        headers = filter(str.isprintable, filter(None, self.all_headers[:40]))
        found = ", ".join(header[:30] for header in headers)
        return f"Its columns are: {found or 'none'}."
