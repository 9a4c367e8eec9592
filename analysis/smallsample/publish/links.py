"""Links between pages: relative, so that the site works under any path, and all checked."""

import json
import posixpath
import re
from collections.abc import Container, Iterable
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

from smallsample.errors import SmallSampleError

SHOWN = 10
LINKING = ("href", "src", "data-src", "action", "poster")
SELECTOR = ",".join(f"[{name}]" for name in ("id", *LINKING))
CSS_ADDRESS = re.compile(r"""(?:url\(|@import\s+(?=["']))\s*["']?([^"')]+)""")


def up_from(folder: str) -> str:
    """The way from a folder such as `en/players/` back to the site's root."""
    return "../" * folder.count("/")


class Links:
    def __init__(self) -> None:
        self.wanted: dict[str, str] = {}
        """For each file, or file#anchor, one page that links to it."""
        self.anchors: dict[str, list[str]] = {}

    def scan(self, name: str, text: str) -> None:
        if name.endswith(".css"):
            for address in CSS_ADDRESS.findall(text):
                self._add(name, address, loaded=True)
        elif name.endswith(".html"):
            self.anchors[name] = anchors = []
            for node in LexborHTMLParser(text).css(SELECTOR):
                attributes = node.attributes
                for attribute, value in attributes.items():
                    if value and attribute == "id":
                        anchors.append(value)
                    elif value and attribute in LINKING:
                        cited = node.tag == "a" or attributes.get("rel") in (
                            "canonical",
                            "alternate",
                        )
                        self._add(name, value, loaded=not cited)

    def _add(self, page: str, address: str, *, loaded: bool) -> None:
        if address.startswith(("http:", "https:", "//")):
            if loaded:
                raise SmallSampleError(
                    f"{page} would load {address} from another site. Pages make no outside "
                    "requests: put the file in the post's folder or in site/static/."
                )
            return
        folder = page.rpartition("/")[0]
        # Thousands of pages share their links once the way up is taken off.
        while address.startswith("../") and folder:
            address, folder = address[3:] or "./", folder.rpartition("/")[0]
        if target := (page + address if address[0] == "#" else _resolve(folder, address)):
            self.wanted.setdefault(target, page)

    def save(self, folder: Path) -> None:
        (folder / "links.json").write_text(json.dumps([self.wanted, self.anchors]))


@cache
def _resolve(folder: str, address: str) -> str | None:
    parts = urlsplit(address)
    if parts.scheme:
        return None
    path = posixpath.normpath(posixpath.join(folder, unquote(parts.path)))
    if parts.path.endswith("/") or not parts.path:
        path = posixpath.normpath(f"{path}/index.html")
    return f"{path}#{unquote(parts.fragment)}" if parts.fragment else path


def check_links(parts: Iterable[Path], files: Container[str]) -> None:
    wanted: dict[str, str] = {}
    anchors: dict[str, list[str]] = {}
    for part in parts:
        part_wanted, part_anchors = json.loads((part / "links.json").read_bytes())
        wanted |= part_wanted
        anchors |= part_anchors
    broken = []
    for target, page in wanted.items():
        file, _, anchor = target.partition("#")
        file = file if file in files else f"{file}/index.html"
        if file not in files or (anchor and anchor not in anchors.get(file, [anchor])):
            broken.append(f"  {page} links to {target}")
    if broken:
        raise SmallSampleError(
            f"Broken links ({len(broken)}). Correct or remove them; links inside the site are "
            "relative.\n" + "\n".join(broken[:SHOWN])
        )
