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
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import charset_normalizer
import fastexcel
import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.headers import find_fields
from smallsample.sources.table import Table

MAX_BYTES = 1_000_000_000
MAX_JSON_BYTES = 300_000_000
MAX_ROWS = 25_000_000
HEADER_WITHIN = 30
"""Titles and notes may stand above the header, in so many rows."""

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


def read_tables(path: Path) -> list[Table]:
    """Every table in a file: the members of an archive, the sheets of a workbook."""
    try:
        _limit(path.name, path.stat().st_size, MAX_BYTES, "bytes")
        members = _unpack(path.name, _decompress(path.name, path.read_bytes()))
        return [table for origin, content in members for table in _tables(origin, content)]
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
            files = [member for member in tar if member.isfile() and _visible(member.name)]
            _limit(origin, sum(member.size for member in files), MAX_BYTES, "unpacked bytes")
            for member in files:
                if file := tar.extractfile(member):
                    yield f"{origin}/{member.name}", file.read()
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            _limit(origin, sum(entry.file_size for entry in entries), MAX_BYTES, "unpacked bytes")
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                yield origin, content
                return
            for entry in filter(lambda entry: _visible(entry.filename), entries):
                member_name, packed = f"{origin}/{entry.filename}", archive.read(entry)
                if packed.startswith(b"PK\x03\x04"):
                    raise SmallSampleError(f"{member_name} is packed twice. Unzip {origin} first.")
                yield member_name, packed
    else:
        yield origin, content


def _visible(member: str) -> bool:
    return not PurePosixPath(member).name.startswith(".")


def _tables(origin: str, content: bytes) -> Iterator[Table]:
    if content.startswith(b"PAR1"):
        cells = pl.scan_parquet(io.BytesIO(content))
        _limit(origin, cells.select(pl.len()).collect().item(), MAX_ROWS, "rows")
        yield Table(origin, cells.collect_schema().names(), cells, first_row=1)
    elif content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _sheets(origin, content)
    else:
        _limit(origin, content.count(b"\n"), MAX_ROWS, "rows")
        text = _decode(origin, content)
        start = text[:1000].lstrip().lower()
        if not start:
            raise SmallSampleError(f"{origin} is empty. Export or download it again.")
        if start.startswith(("<!doctype", "<html", "<?xml")):
            raise SmallSampleError(f"{origin} is a web page, not a table. Save the data as CSV.")
        if re.match(r"\{|\[\s*[\[{\]]", start):
            _limit(origin, len(content), MAX_JSON_BYTES, "bytes of JSON")
            yield from _json_tables(origin, json.loads(text))
        else:
            yield _delimited(origin, text)


def _decode(origin: str, content: bytes) -> str:
    # The first of these that fits, however odd the text: a table is not prose to be scored.
    encodings = ["utf_8", "utf_16", "cp1252"]
    fits = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=math.inf)
    if not fits:
        raise SmallSampleError(f"{origin} is not text that can be read. Save it as UTF-8 CSV.")
    return str(min(fits, key=lambda fit: min(map(encodings.index, fit.could_be_from_charset))))


def _best_header[Header: Sequence[str | None]](candidates: Sequence[Header]) -> int:
    return max(range(len(candidates)), key=lambda index: len(find_fields(candidates[index])))


def _delimited(origin: str, text: str) -> Table:
    # Polars knows one kind of line end, and opens a quote only right after the separator.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace(', "', ',"')
    candidates = [
        (number, separator, next(csv.reader([line], delimiter=separator)))
        for number, line in enumerate(text[:50_000].split("\n")[:HEADER_WITHIN], start=1)
        for separator in ",;\t|"
    ]
    number, separator, headers = candidates[_best_header([c[2] for c in candidates])]
    # One column more than the header shows up rows that a stray separator has shifted.
    schema = {str(index): pl.String for index in range(len(headers))} | {"beyond": pl.String}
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
    if len(find_fields(headers)) < 2:
        return Table(origin, headers, pl.LazyFrame(schema=schema), first_row=number + 1)
    shifted = cells.select((pl.col("beyond").str.strip_chars() != "").arg_true()).collect()
    if not shifted.is_empty():
        raise SmallSampleError(
            f"{origin}, row {number + 1 + shifted.item(0, 0)}: it has more cells than the "
            f"header. Put quotes around any text that holds {separator!r}."
        )
    return Table(origin, headers, cells, first_row=number + 1)


def _sheets(origin: str, content: bytes) -> Iterator[Table]:
    workbook = fastexcel.read_excel(content)
    for name in workbook.sheet_names:
        sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        if sheet.height and sheet.visible == "visible":
            cells = sheet.to_polars()
            index = _best_header(cells.head(HEADER_WITHIN).rows())
            body = cells.slice(index + 1).lazy()
            yield Table(f"{origin}, sheet {name}", cells.row(index), body, first_row=index + 2)


def _json_tables(origin: str, document: Any) -> Iterator[Table]:
    match document:
        case {"resultSets": [*results]}:
            for result in results:
                yield from _json_tables(origin, result)
        case {"resultSets": result} | {"resultSet": result}:
            yield from _json_tables(origin, result)
        case {"headers": [*headers], "rowSet": [*rows]} if _all(rows, list):
            yield _from_values(origin, headers, rows)
        case {"game": {"gameId": game_id, "actions": [*actions]}} if _all(actions, dict):
            yield from _json_tables(origin, [action | {"gameId": game_id} for action in actions])
        case [*records] if _all(records, dict):
            keys = list(dict.fromkeys(key for record in records for key in record))
            yield _from_values(origin, keys, [[record.get(k) for k in keys] for record in records])
        case _:
            raise SmallSampleError(
                f"{origin} holds no table. JSON must be a stats.nba.com or cdn.nba.com reply, "
                "or a list of objects, one for each row."
            )


def _all(items: list[Any], kind: type) -> bool:
    return all(isinstance(item, kind) for item in items)


def _from_values(origin: str, headers: list[Any], rows: list[list[Any]]) -> Table:
    for number, row in enumerate(rows, start=1):
        if len(row) != len(headers):
            raise SmallSampleError(f"{origin}, row {number}: it does not match the headers.")
    cells = pl.LazyFrame(
        pl.Series(str(i), [None if row[i] is None else str(row[i]) for row in rows], pl.String)
        for i in range(len(headers))
    )
    return Table(origin, [str(header) for header in headers], cells, first_row=1)
