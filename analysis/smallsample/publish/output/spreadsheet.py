"""CSV that is safe to open in a spreadsheet."""

from itertools import islice

import polars as pl

from smallsample.publish.output.parts import Part

FORMULA = r"^([=+\-@\t\r])"


def safe_csv(rows: pl.DataFrame) -> str:
    """The table as CSV, with an apostrophe before any text that would run as a formula."""
    return _as_text(rows).write_csv()


def write_each(part: Part, rows: pl.DataFrame, by: str, name: str) -> None:
    """A file for each value of a column, which fills the `{}` of its name."""
    rows = rows.sort(by, maintain_order=True)
    # Written once and cut up, as there may be thousands. No text holds a NUL.
    header, *lines = _as_text(rows).write_csv(line_terminator="\0").split("\0")
    remaining = iter(lines)
    for count, key in rows[by].rle().struct.unnest().rows():
        part.write(name.format(key), "\n".join([header, *islice(remaining, count), ""]))


def _as_text(rows: pl.DataFrame) -> pl.DataFrame:
    # Looking is far quicker than replacing, and most tables have nothing to replace.
    found = rows.select(pl.col(pl.String).str.contains(FORMULA).any())
    return rows.with_columns(
        pl.col(column.name).str.replace(FORMULA, "'$1") for column in found if column.item()
    )
