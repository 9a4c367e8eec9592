"""PNG files from a palette image. Pillow's encoder would take a fifth of all publishing."""

import struct
from collections.abc import Buffer
from io import BytesIO

from isal import isal_zlib
from PIL.PngImagePlugin import putchunk

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, INDEXED = 8, 3


def png(rows: Buffer, size: tuple[int, int], palette: bytes) -> bytes:
    """Each of the `rows` is a zero, for "no filter", and then a byte for each pixel."""
    file = BytesIO()
    file.write(SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">2I5B", *size, BITS, INDEXED, 0, 0, 0))
    putchunk(file, b"PLTE", palette)
    putchunk(file, b"IDAT", isal_zlib.compress(rows, 1))
    putchunk(file, b"IEND")
    return file.getvalue()
