"""Each post's files, from the site or from the package."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from smallsample.errors import SmallSampleError
from smallsample.project.cache import files_under
from smallsample.project.site import Site, bundled_files
from smallsample.project.starter import POSTS
from smallsample.project.validation import parse_mapping

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
# As in Quarto, a name that starts with an underscore is for including in another text.
TEXT_NAME = re.compile(r"[^_/][^/]*\.qmd")


@dataclass(frozen=True)
class Page:
    """A text as it was typed."""

    source: str
    values: dict[str, Any]
    body: str


@dataclass(frozen=True)
class Folder:
    slug: str
    files: dict[str, Path]
    is_bundled: bool

    @property
    def beside_texts(self) -> dict[str, Path]:
        return {name: path for name, path in self.files.items() if not TEXT_NAME.fullmatch(name)}

    def read_texts(self) -> dict[str, Page]:
        """By language."""
        names = sorted(filter(TEXT_NAME.fullmatch, self.files))
        return {name.removesuffix(".qmd"): self._read(name) for name in names}

    def _read(self, name: str) -> Page:
        source, text = f"site/posts/{self.slug}/{name}", self.files[name].read_text("utf-8-sig")
        if not (found := FRONT_MATTER.match(text)):
            raise SmallSampleError(f"{source} must start with front matter between `---` lines.")
        body = "\n" * found[0].count("\n") + text[found.end() :]
        return Page(source, parse_mapping(found[1], source), body)


def post_folders(site: Site) -> dict[str, Folder]:
    """A site's folder adds to the bundled post of its name, unless it rewrites one of the texts."""
    folders = {}
    for slug in sorted({*POSTS, *(folder.name for folder in site.posts.glob("[!._]*/"))}):
        own, bundled = dict(files_under(site.posts / slug)), bundled_files(f"site/posts/{slug}")
        if any(map(TEXT_NAME.fullmatch, own.keys() & bundled.keys())):
            bundled = {}
        if own or bundled:
            folders[slug] = Folder(slug, bundled | own, is_bundled=bool(bundled))
    return folders
