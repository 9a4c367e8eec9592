"""CSV that is safe to open in a spreadsheet."""

import polars as pl

from smallsample.publish.parts import Part


def safe_csv(rows: pl.DataFrame) -> str:
    """The table as CSV, with an apostrophe before any text that would run as a formula."""
    return _as_text(rows).write_csv(float_scientific=False)


def write_each(part: Part, rows: pl.DataFrame, by: list[str], name: str) -> None:
    """A file for each group of rows, with the group's key in the `{}` of its name."""
    for key, group in _as_text(rows).partition_by(by, as_dict=True).items():
        part.write(name.format(*key), group.write_csv(float_scientific=False))


def _as_text(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(pl.col(pl.String).str.replace(r"^([=+\-@\t\r])", "'$1"))
