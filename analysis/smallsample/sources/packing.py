"""The files inside a compressed file or an archive, each within the limits of size."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from smallsample.errors import SmallSampleError
from smallsample.sources.options import MAX_BYTES

MAX_CELLS = 10_000_000
"""Of a sheet, from A1 to its furthest cell: the empty ones take memory too."""

_NOT_TABLES = re.compile(
    r"(?i)(^|/)(\.|~\$)[^/]*$|\.(md|rst|pdf|docx?|odt|rtf|pptx?|png|jpe?g|gif|heic|svg|mp4|mov|py|r"
    r"|rmd|ipynb|sql|sh|ya?ml|toml|ini|db|sqlite|log)$"
)
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    b"BZh": bz2.open,
}


def may_be_table(name: str) -> bool:
    """For the files of a folder or an archive, which nobody has picked one by one."""
    return not _NOT_TABLES.search(name)


def members_of(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each one's name and content. A plain file, or a workbook, is its own only member."""
    limit(path.name, path.stat().st_size, MAX_BYTES, "bytes")
    return _unpack(path.name, _decompress(path.name, path.read_bytes()))


def limit(origin: str, size: int, most: int, unit: str) -> None:
    if size > most:
        raise SmallSampleError(
            f"{origin} is over the limit of {most:,} {unit} a file. Split it by season."
        )


def _decompress(origin: str, content: bytes) -> bytes:
    for magic, opener in _COMPRESSIONS.items():
        if content.startswith(magic):
            with opener(io.BytesIO(content)) as stream:
                # Seeking measures the content without holding it in memory.
                limit(origin, stream.seek(MAX_BYTES + 1), MAX_BYTES, "unpacked bytes")
                stream.seek(0)
                return stream.read()
    return content


def _unpack(origin: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    if content[257:262] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(content)) as tar:
            files = [member for member in tar if member.isfile() and may_be_table(member.name)]
            limit(origin, sum(member.size for member in files), MAX_BYTES, "unpacked bytes")
            for member in files:
                if file := tar.extractfile(member):
                    yield f"{origin}/{member.name}", file.read()
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            limit(origin, sum(entry.file_size for entry in entries), MAX_BYTES, "unpacked bytes")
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
