"""A part is a set of the site's files, cached together with the links that they hold."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from smallsample.project.cache import fingerprint
from smallsample.project.site import Site, code_version
from smallsample.publish.output.links import Links

LISTING = "files.json"


class Part:
    """Its files are stored by number, as folders are slow to make and only `_site/` needs them."""

    def __init__(self, folder: Path, links: Links) -> None:
        self._folder, self.links = folder, links
        self._numbers: dict[str, int] = {}

    def _path(self, name: str) -> Path:
        return self._folder / str(self._numbers.setdefault(name, len(self._numbers)))

    def write_bytes(self, name: str, content: bytes) -> None:
        self._path(name).write_bytes(content)

    def write(self, name: str, text: str) -> None:
        """Write a file, and note its links if it is a page or a style."""
        self.write_bytes(name, content := text.encode())
        self.links.scan(name, content)

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=str))

    def copy(self, name: str, source: Path) -> None:
        shutil.copyfile(source, self._path(name))

    def save(self) -> None:
        listing = [list(self._numbers), self.links.wanted, self.links.anchors]
        (self._folder / LISTING).write_text(json.dumps(listing))


@dataclass
class SiteFiles:
    """What some parts hold together."""

    files: dict[str, str] = field(default_factory=dict)
    """Where each is stored, by its name in the site."""
    links: Links = field(default_factory=Links)

    def add(self, *parts: Path) -> None:
        for part in parts:
            names, wanted, anchors = json.loads((part / LISTING).read_bytes())
            self.files |= {name: f"{part}/{number}" for number, name in enumerate(names)}
            self.links.wanted |= wanted
            self.links.anchors |= anchors


def write_objects(part: Part, rows: pl.DataFrame, name: str) -> None:
    """A JSON file for each row, with its first column in the `{}` of its name."""
    for key, text in zip(rows.to_series(), rows.write_ndjson().split("\n"), strict=False):
        part.write(name.format(key), text)


def cached_part(
    site: Site, name: str, inputs: object, fill: Callable[[Part], None], links: type[Links] = Links
) -> Path:
    def make(folder: Path) -> None:
        part = Part(folder, links())
        fill(part)
        part.save()

    return site.part_cache.folder(f"part-{name}", fingerprint(inputs, code_version()), make)
