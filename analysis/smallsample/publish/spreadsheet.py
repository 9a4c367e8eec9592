"""CSV that is safe to open in a spreadsheet."""

import polars as pl


def safe_csv(rows: pl.DataFrame) -> str:
    """The table as CSV, with an apostrophe before any text that would run as a formula."""
    as_text = pl.col(pl.String).str.replace(r"^([=+\-@\t\r])", "'$1")
    return rows.with_columns(as_text).write_csv(float_scientific=False)
