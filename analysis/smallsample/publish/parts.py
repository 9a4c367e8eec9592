"""A part is a set of the site's files, cached together with the links that they hold."""

import json
from collections.abc import Callable
from pathlib import Path

from smallsample.project.cache import fingerprint
from smallsample.project.site import Site, code_version
from smallsample.publish.links import Links


class Part:
    def __init__(self, folder: Path) -> None:
        self.files = folder / "files"
        self.links = Links()

    def path(self, name: str) -> Path:
        path = self.files / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, name: str, text: str) -> None:
        self.path(name).write_bytes(text.encode())
        self.links.scan(name, text)

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=str))


def cached_part(site: Site, name: str, inputs: object, fill: Callable[[Part], None]) -> Path:
    def make(folder: Path) -> None:
        part = Part(folder)
        fill(part)
        part.links.save(folder)

    return site.cache.folder(f"part-{name}", fingerprint(inputs, code_version()), make)
