"""From a file to its tables, whatever its format. Content decides, not the name."""

import csv
import io
import json
import lzma
import math
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import charset_normalizer
import fastexcel
import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.headers import find_fields
from smallsample.sources.packing import limit, members_of
from smallsample.sources.replies import grids_in
from smallsample.sources.table import Grid, Table, UnknownLayoutError

MAX_DOCUMENT_BYTES = 300_000_000
"""Of JSON or HTML, which are parsed whole."""
MAX_ROWS = 25_000_000
HEADER_WITHIN = 30
"""Titles and notes may stand above the header, in so many rows."""

type Columns = Mapping[str, str]

_CODE_FENCE = re.compile(r"\s*```\w*(.*)```\s*", re.DOTALL)
_INCHES = re.compile(r"' ?\d+\"")
_UNREADABLE = (
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    csv.Error,
    fastexcel.FastExcelError,
    lzma.LZMAError,
    pl.exceptions.PanicException,
    pl.exceptions.PolarsError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)


def read_tables(path: Path, columns: Columns | None = None) -> list[Table]:
    """Every table in a file: the members of an archive, the sheets of a workbook."""
    columns = columns or {}
    try:
        members = members_of(path)
        grids = (grid for origin, content in members for grid in _grids(origin, content, columns))
        return [Table(*grid, columns=columns) for grid in grids]
    except _UNREADABLE as error:
        cause = str(error).partition("\n")[0][:200]
        raise SmallSampleError(
            f"{path} cannot be read ({cause}). "
            "Look for a stray quote in it or, if it is damaged or cut short, get it again."
        ) from error


def _grids(origin: str, content: bytes, columns: Columns) -> Iterator[Grid]:
    if content.startswith(b"PAR1"):
        cells = pl.scan_parquet(io.BytesIO(content))
        limit(origin, cells.select(pl.len()).collect().item(), MAX_ROWS, "rows")
        yield Grid(origin, cells.collect_schema().names(), cells, first_row=1)
    elif content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _sheets(origin, content, columns)
    else:
        limit(origin, content.count(b"\n"), MAX_ROWS, "rows")
        text = _decode(origin, content)
        if fenced := _CODE_FENCE.fullmatch(text):
            text = fenced[1]
        start = text[:1000].lstrip().lower()
        if not start:
            raise SmallSampleError(f"{origin} is empty. Export or download it again.")
        if re.match(r"<(!doctype|!--|\?xml|html|head|body|meta|div|table)", start):
            limit(origin, len(content), MAX_DOCUMENT_BYTES, "bytes of HTML")
            yield from _web_tables(origin, text, columns)
        elif re.match(r"//|\{|\[\s*[\[{\]]", start):
            limit(origin, len(content), MAX_DOCUMENT_BYTES, "bytes of JSON")
            yield from grids_in(origin, json.loads(text))
        else:
            yield _delimited(origin, text, columns)


def _decode(origin: str, content: bytes) -> str:
    # A table is not prose to be scored, so the sample is nil and the first that fits is taken.
    encodings = ["utf_8", "utf_16", "cp1252"]
    text = charset_normalizer.from_bytes(content, 1, 1, math.inf, cp_isolation=encodings).best()
    if text is None:
        raise SmallSampleError(f"{origin} is not text that can be read. Save it as UTF-8 CSV.")
    return str(text)


def _best_header(candidates: Sequence[Sequence[str | None]], columns: Columns) -> int:
    found = [len(find_fields(row, columns)) if len(row) > 1 else 0 for row in candidates]
    return found.index(max(found))


def _delimited(origin: str, text: str, columns: Columns) -> Grid:
    # Polars knows one kind of line end.
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    candidates = [
        (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        for number, line in enumerate(text[:50_000].split("\n")[:HEADER_WITHIN], start=1)
        for separator in ",;\t|"
    ]
    number, separator, headers = candidates[_best_header([c[2] for c in candidates], columns)]
    # One column more than the header shows up rows that a stray separator has shifted.
    schema = {str(index): pl.String for index in range(len(headers))} | {"beyond": pl.String}
    if len(find_fields(headers, columns)) < 2:
        return Grid(origin, headers, pl.LazyFrame(schema=schema), first_row=number + 1)
    if f'{separator} "' in text or _INCHES.search(text):
        # Polars has no dialect in which a quote may stand after a space, or inside a cell.
        lines = text.split("\n", number)[-1].splitlines(keepends=True)
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        padded = [(row + [""] * len(schema))[: len(schema)] for row in rows]
        cells = pl.LazyFrame(padded, schema, orient="row")
    else:
        cells = pl.scan_csv(
            io.BytesIO(text.encode()),
            has_header=False,
            separator=separator,
            skip_lines=number,
            schema=schema,
            missing_columns="insert",
            truncate_ragged_lines=True,
            raise_if_empty=False,
        )
    shifted = cells.select((pl.col("beyond").str.strip_chars() != "").arg_true()).collect()
    if not shifted.is_empty():
        raise SmallSampleError(
            f"{origin}, row {number + 1 + shifted.item(0, 0)}: it has more cells than the "
            f"header. Put quotes around any text that holds {separator!r}."
        )
    return Grid(origin, headers, cells, first_row=number + 1)


def _sheets(origin: str, content: bytes, columns: Columns) -> Iterator[Grid]:
    workbook = fastexcel.read_excel(content)
    for name in workbook.sheet_names:
        sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        if sheet.height and sheet.visible == "visible":
            yield _below_header(f"{origin}, sheet {name}", sheet.to_polars(), columns)


def _web_tables(origin: str, text: str, columns: Columns) -> Iterator[Grid]:
    """Sports-Reference's workbooks are such pages. A table's id says if it is of the playoffs."""
    # Here, as they take longer to load than most imports take to run.
    import lxml.html
    import pandas as pd

    page = lxml.html.fromstring(text.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    tables = page.xpath("//table[.//td[normalize-space()] and not(.//table)]")
    if not tables:
        raise UnknownLayoutError(f"{origin} is a web page with no table. Save the data as CSV.")
    for number, table in enumerate(tables, start=1):
        # As one body of plain cells, every column holds its header and so stays text.
        for part in table.iter("thead", "tfoot", "th"):
            part.tag = "td" if part.tag == "th" else "tbody"
        source = io.StringIO(lxml.html.tostring(table, encoding="unicode"))
        read = pd.read_html(source, flavor="lxml", thousands=None, keep_default_na=False)[0]
        cells = pl.DataFrame(read.fillna("").astype(str).to_numpy().tolist(), orient="row")
        name = table.get("id") or str(number)
        grid = _below_header(f"{origin}, table {name}" if tables[1:] else origin, cells, columns)
        of_playoffs = re.search("playoffs|_post$", name)
        yield grid._replace(facts={"season_type": "playoffs"} if of_playoffs else None)


def _below_header(origin: str, cells: pl.DataFrame, columns: Columns) -> Grid:
    index = _best_header(cells.head(HEADER_WITHIN).rows(), columns)
    return Grid(origin, cells.row(index), cells.slice(index + 1).lazy(), first_row=index + 2)
