"""A part is a set of the site's files, cached together with the links that they hold."""

import gc
import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from smallsample.project.cache import fingerprint
from smallsample.project.site import Site, code_version
from smallsample.publish.links import Links

if TYPE_CHECKING:
    import polars as pl


class Part:
    def __init__(self, folder: Path) -> None:
        self.files = folder / "files"
        self.links = Links()
        self._folders: set[str] = set()

    def path(self, name: str) -> Path:
        path = self.files / name
        if (folder := name.rpartition("/")[0]) not in self._folders:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._folders.add(folder)
        return path

    def write(self, name: str, text: str) -> None:
        self.path(name).write_bytes(text.encode())
        self.links.scan(name, text)

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=str))


def write_objects(part: Part, rows: "pl.DataFrame", name: str) -> None:
    """A JSON file for each row, with its first column in the `{}` of its name."""
    for key, text in zip(rows.to_series(), rows.write_ndjson().split("\n"), strict=False):
        part.write(name.format(key), text)


def cached_part(site: Site, name: str, inputs: object, fill: Callable[[Part], None]) -> Path:
    def make(folder: Path) -> None:
        part = Part(folder)
        # Its million rows all live to the end, so looking among them for garbage only costs time.
        gc.disable()
        try:
            fill(part)
        finally:
            gc.enable()
        part.links.save(folder)

    return site.cache.folder(f"part-{name}", fingerprint(inputs, code_version()), make)
