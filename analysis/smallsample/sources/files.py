"""From a file to its tables, whatever its format and packing. Content decides, not the name."""

import bz2
import csv
import gzip
import io
import json
import lzma
import math
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import charset_normalizer
import fastexcel
import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.headers import find_fields
from smallsample.sources.options import MAX_BYTES
from smallsample.sources.replies import grids_in
from smallsample.sources.table import Grid, Table, UnknownLayoutError

MAX_JSON_BYTES = 300_000_000
MAX_ROWS = 25_000_000
MAX_CELLS = 10_000_000
"""Of a sheet, from A1 to its furthest cell: the empty ones take memory too."""
HEADER_WITHIN = 30
"""Titles and notes may stand above the header, in so many rows."""

type Columns = Mapping[str, str]

_NOT_TABLES = re.compile(
    r"(?i)(^|/)(\.|~\$)[^/]*$|\.(md|rst|pdf|docx?|odt|rtf|pptx?|png|jpe?g|gif|heic|svg|mp4|mov|py|r"
    r"|rmd|ipynb|sql|sh|ya?ml|toml|ini|db|sqlite|log)$"
)
_CODE_FENCE = re.compile(r"\s*```\w*(.*)```\s*", re.DOTALL)
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    b"BZh": bz2.open,
}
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


def may_be_table(name: str) -> bool:
    """For the files of a folder or an archive, which nobody has picked one by one."""
    return not _NOT_TABLES.search(name)


def read_tables(path: Path, columns: Columns | None = None) -> list[Table]:
    """Every table in a file: the members of an archive, the sheets of a workbook."""
    columns = columns or {}
    try:
        _limit(path.name, path.stat().st_size, MAX_BYTES, "bytes")
        members = _unpack(path.name, _decompress(path.name, path.read_bytes()))
        grids = (grid for origin, content in members for grid in _grids(origin, content, columns))
        return [Table(*grid, columns=columns) for grid in grids]
    except _UNREADABLE as error:
        cause = str(error).partition("\n")[0][:200]
        raise SmallSampleError(
            f"{path} cannot be read ({cause}). "
            "Look for a stray quote in it or, if it is damaged or cut short, get it again."
        ) from error


def _limit(origin: str, size: int, most: int, unit: str) -> None:
    if size > most:
        raise SmallSampleError(
            f"{origin} is over the limit of {most:,} {unit} a file. Split it by season."
        )


def _decompress(origin: str, content: bytes) -> bytes:
    for magic, opener in _COMPRESSIONS.items():
        if content.startswith(magic):
            with opener(io.BytesIO(content)) as stream:
                # Seeking measures the content without holding it in memory.
                _limit(origin, stream.seek(MAX_BYTES + 1), MAX_BYTES, "unpacked bytes")
                stream.seek(0)
                return stream.read()
    return content


def _unpack(origin: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    if content[257:262] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(content)) as tar:
            files = [member for member in tar if member.isfile() and may_be_table(member.name)]
            _limit(origin, sum(member.size for member in files), MAX_BYTES, "unpacked bytes")
            for member in files:
                if file := tar.extractfile(member):
                    yield f"{origin}/{member.name}", file.read()
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            _limit(origin, sum(entry.file_size for entry in entries), MAX_BYTES, "unpacked bytes")
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                for name in filter(re.compile(r"worksheets/[^/]*xml$").search, archive.namelist()):
                    _limit_cells(origin, archive.read(name))
                yield origin, content
                return
            for entry in filter(lambda entry: may_be_table(entry.filename), entries):
                member_name, packed = f"{origin}/{entry.filename}", archive.read(entry)
                if packed.startswith(b"PK\x03\x04"):
                    raise SmallSampleError(f"{member_name} is packed twice. Unzip {origin} first.")
                yield member_name, packed
    else:
        yield origin, content


def _limit_cells(origin: str, sheet: bytes) -> None:
    letters, rows = {b"A"}, 1
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    last = max(letters, key=lambda column: (len(column), column))
    width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last)))
    if width * rows > MAX_CELLS:
        raise SmallSampleError(
            f"{origin} has a sheet that reaches cell {last.decode()}{rows}, over the limit of "
            f"{MAX_CELLS:,} cells. Delete any stray cell far from the table, or save it as CSV."
        )


def _grids(origin: str, content: bytes, columns: Columns) -> Iterator[Grid]:
    if content.startswith(b"PAR1"):
        cells = pl.scan_parquet(io.BytesIO(content))
        _limit(origin, cells.select(pl.len()).collect().item(), MAX_ROWS, "rows")
        yield Grid(origin, cells.collect_schema().names(), cells, first_row=1)
    elif content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _sheets(origin, content, columns)
    else:
        _limit(origin, content.count(b"\n"), MAX_ROWS, "rows")
        text = _decode(origin, content)
        if fenced := _CODE_FENCE.fullmatch(text):
            text = fenced[1]
        start = text[:1000].lstrip().lower()
        if not start:
            raise SmallSampleError(f"{origin} is empty. Export or download it again.")
        if re.match(r"<(!doctype|!--|\?xml|html|head|body|meta|div|table)", start):
            _limit(origin, len(content), MAX_JSON_BYTES, "bytes of HTML")
            yield from _web_tables(origin, text, columns)
        elif re.match(r"//|\{|\[\s*[\[{\]]", start):
            _limit(origin, len(content), MAX_JSON_BYTES, "bytes of JSON")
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
    if f'{separator} "' in text:
        # Polars has no dialect in which a space may stand before a quote.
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
