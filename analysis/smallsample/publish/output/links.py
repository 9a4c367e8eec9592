"""Links between pages: relative, so that the site works under any path, and all checked."""

import posixpath
import re
from collections.abc import Container, Iterable
from functools import cache
from html.parser import HTMLParser
from itertools import filterfalse
from urllib.parse import unquote, urlsplit

from smallsample.errors import SmallSampleError

SHOWN = 10
LINKING = ("href", "src", "data-src", "action", "poster")
CSS_ADDRESS = re.compile(r"""(?:url\(|@import\s+(?=["']))\s*["']?([^"')]+)""")
OUTSIDE = ("http:", "https:", "//")


def up_from(folder: str) -> str:
    """The way from a folder such as `en/players/` back to the site's root."""
    return "../" * folder.count("/")


class Found(HTMLParser):
    """The anchors and addresses in a piece of HTML."""

    def __init__(self, html: bytes) -> None:
        super().__init__()
        self.anchors: list[str] = []
        self.addresses: list[str] = []
        """Less those on other sites that are only cited."""
        self.feed(html.decode())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        cited = tag == "a" or ("rel", "canonical") in attrs or ("rel", "alternate") in attrs
        for attribute, value in attrs:
            if value and attribute == "id":
                self.anchors.append(value)
            elif value and attribute in LINKING and not (cited and value.startswith(OUTSIDE)):
                self.addresses.append(value)


class Links:
    def __init__(self) -> None:
        self.wanted: dict[str, str] = {}
        """For each file, or file#anchor, one page that links to it."""
        self.anchors: dict[str, list[str]] = {}
        self._shared: dict[str, set[str]] = {}

    def scan(self, name: str, content: bytes) -> None:
        if name.endswith(".css"):
            self._add(name, CSS_ADDRESS.findall(content.decode()))
        elif name.endswith(".html"):
            found = list(self._read(content))
            self.anchors[name] = [anchor for piece in found for anchor in piece.anchors]
            self._add(name, [address for piece in found for address in piece.addresses])

    def _read(self, html: bytes) -> Iterable[Found]:
        return [Found(html)]

    def _add(self, page: str, addresses: list[str]) -> None:
        folder = page.rpartition("/")[0]
        # Thousands of neighbours share a link once it has left their own folders.
        shared = self._shared.setdefault(posixpath.dirname(folder), set()) if folder else set()
        for address in filterfalse(shared.__contains__, addresses):
            if address.startswith("../"):
                shared.add(address)
            elif address.startswith(OUTSIDE):
                raise SmallSampleError(
                    f"{page} would load {address} from another site. Pages make no outside "
                    "requests: put the file in the post's folder or in site/static/."
                )
            if target := (page + address if address[0] == "#" else _resolve(folder, address)):
                self.wanted.setdefault(target, page)

    def check(self, files: Container[str]) -> None:
        broken = []
        for target, page in self.wanted.items():
            file, _, anchor = target.partition("#")
            file = file if file in files else f"{file}/index.html"
            if file not in files or (anchor and anchor not in self.anchors.get(file, [anchor])):
                broken.append(f"  {page} links to {target}")
        if broken:
            raise SmallSampleError(
                f"Broken links ({len(broken)}). Correct or remove them; links inside the site are "
                "relative.\n" + "\n".join(broken[:SHOWN])
            )


class FamilyLinks(Links):
    """For thousands of pages alike: only tags that may link are parsed, and each of them once."""

    COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
    CODE = re.compile(rb"(<script[^>]*>).*?</script>", re.DOTALL)
    NAMES = tuple(name.encode() for name in (*LINKING, "id"))
    # From the equals sign, and looking back: a search for one letter is far the quickest.
    TAG_END = re.compile(
        rb"=(?<=[%b]=)(?:%b)[^<>]*>"
        % (bytes(name[-1] for name in NAMES), b"|".join(b"(?<=%b=)" % name for name in NAMES)),
        re.IGNORECASE,
    )

    def __init__(self) -> None:
        super().__init__()
        self._parse = cache(Found)

    def _read(self, html: bytes) -> Iterable[Found]:
        html = self.CODE.sub(rb"\1", self.COMMENT.sub(b"", html))
        spans = map(re.Match.span, self.TAG_END.finditer(html))
        return [self._parse(html[html.rfind(b"<", 0, start) : end]) for start, end in spans]


@cache
def _resolve(folder: str, address: str) -> str | None:
    if address.startswith("../") and folder:
        return _resolve(folder.rpartition("/")[0], address[3:] or "./")
    parts = urlsplit(address)
    if parts.scheme:
        return None
    path = posixpath.normpath(posixpath.join(folder, unquote(parts.path)))
    if parts.path.endswith("/") or not parts.path:
        path = posixpath.normpath(f"{path}/index.html")
    return f"{path}#{unquote(parts.fragment)}" if parts.fragment else path
