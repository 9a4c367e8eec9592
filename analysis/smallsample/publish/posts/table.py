"""The cells of a table in a post, each written in its column's format."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from markupsafe import Markup

from smallsample.errors import SmallSampleError
from smallsample.publish.exports import Row
from smallsample.publish.text.catalogue import Catalogue
from smallsample.publish.text.formats import MISSING

type Column = tuple[str | tuple[str, str], str, str]
"""A row's key, or the two keys of a range; the header; the format."""


def table_cells(
    rows: Iterable[Row], columns: Sequence[Column], words: Catalogue, link: Callable[[Any], str]
) -> dict[str, object]:
    wordy: dict[str, Callable[[Any], str]] = {
        "text": str,
        "player": link,
        "word": words.text,
        "shot": lambda shot: words.text(f"shot.{shot}"),
        "code": Markup("<code>{}</code>").format,
    }
    writers = words.formats.named | wordy

    def cell(row: Row, key: str | tuple[str, str], style: str) -> str:
        if style not in writers:
            raise SmallSampleError(f"'{style}' is not a format. Use: {', '.join(writers)}.")
        keys = [key] if isinstance(key, str) else key
        if absent := [name for name in keys if name not in row]:
            raise SmallSampleError(f"The table has no column '{absent[0]}'.")
        if any(row[name] is None for name in keys):
            return MISSING
        low, *high = (writers[style](row[name]) for name in keys)
        return words.text("range", lower=low, upper=high[0]) if high else low

    return {
        "headers": [header for _, header, _ in columns],
        "wordy": [style in wordy for _, _, style in columns],
        "rows": [[cell(row, key, style) for key, _, style in columns] for row in rows],
    }
