"""The posts of a site: one folder each, with a text and front matter per language."""

import datetime
import logging
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from smallsample.errors import SmallSampleError
from smallsample.project.cache import files_under
from smallsample.project.settings import load_settings, matching
from smallsample.project.site import SETTINGS_FILE, Site, bundled_files
from smallsample.project.starter import POSTS
from smallsample.project.validation import Typed, parse_mapping, validated

log = logging.getLogger(__name__)

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)


class Plan(Typed):
    """The front matter that all languages share."""

    date: datetime.date
    draft: bool = False
    optional: bool = False
    study: Annotated[str, matching(r"\w+", "a script's name without .py")] | None = None
    league: str | None = None
    other_leagues: bool = False
    as_of: datetime.date | None = None
    parameters: dict[str, Any] = Field(default_factory=dict)
    repeats: str | None = None


class FrontMatter(Plan):
    title: str
    description: str = ""
    author: str | None = None
    categories: list[str] = Field(default_factory=list)
    words: dict[str, str | dict[str, str]] = Field(default_factory=dict)


SHARED_KEYS = {str(field.alias) for field in Plan.model_fields.values()}


@dataclass(frozen=True)
class Text:
    source: str
    front: FrontMatter
    body: str
    """Padded with blank lines, so that line numbers in errors are the file's own."""


@dataclass(frozen=True)
class Post:
    slug: str
    files: dict[str, Path]
    """What lies beside its texts, and beside those of the post that it repeats."""
    texts: dict[str, Text]

    @property
    def plan(self) -> Plan:
        return next(iter(self.texts.values())).front


@dataclass(frozen=True)
class _File:
    source: str
    values: dict[str, Any]
    body: str


@dataclass(frozen=True)
class _Folder:
    slug: str
    files: dict[str, Path]
    is_bundled: bool

    @property
    def beside_texts(self) -> dict[str, Path]:
        return {name: path for name, path in self.files.items() if path.suffix != ".qmd"}

    def read_texts(self) -> dict[str, _File]:
        """By language."""
        texts = {}
        for name, path in sorted(self.files.items()):
            if re.fullmatch(r"[^_/][^/]*\.qmd", name):
                source, text = f"site/posts/{self.slug}/{name}", path.read_text("utf-8-sig")
                if not (found := FRONT_MATTER.match(text)):
                    raise SmallSampleError(
                        f"{source} must start with front matter between `---` lines."
                    )
                body = "\n" * found[0].count("\n") + text[found.end() :]
                texts[path.stem] = _File(source, parse_mapping(found[1], source), body)
        return texts


def read_posts(site: Site, languages: list[str], reserved: Collection[str] = ()) -> list[Post]:
    """The site's posts and the bundled ones, newest first, less drafts and those left out.

    `reserved` are names that other downloads have.
    """
    folders, left_out = _folders(site), load_settings(site).smallsample.leave_out
    if unknown := set(left_out) - {*folders, *POSTS}:
        raise SmallSampleError(
            f"{SETTINGS_FILE}: `leave-out` names '{min(unknown)}', which is no post. "
            f"The posts are: {', '.join(folders)}."
        )
    slugs = [slug for slug in folders if slug not in left_out]
    posts = [post for slug in slugs if (post := _read_post(slug, folders, languages, reserved))]
    return sorted(posts, key=lambda post: post.plan.date, reverse=True)


def _folders(site: Site) -> dict[str, _Folder]:
    """A site's folder adds to the bundled post of its name, unless it rewrites one of the texts."""
    folders = {}
    for slug in sorted({*POSTS, *(folder.name for folder in site.posts.glob("[!._]*/"))}):
        own, bundled = dict(files_under(site.posts / slug)), bundled_files(f"site/posts/{slug}")
        if any(name.endswith(".qmd") for name in own.keys() & bundled.keys()):
            bundled = {}
        if own or bundled:
            folders[slug] = _Folder(slug, bundled | own, is_bundled=bool(bundled))
    return folders


def _read_post(
    slug: str, folders: dict[str, _Folder], languages: list[str], reserved: Collection[str]
) -> Post | None:
    folder = folders[slug]
    files, beside = folder.read_texts(), folder.beside_texts
    shared = _shared_values(files)
    if shared.get("draft") is True:
        return None
    if slug in reserved or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", slug):
        raise SmallSampleError(
            f"Rename site/posts/{slug}: a post's folder takes lower-case letters, "
            f"digits and hyphens, and cannot be any of: {', '.join(reserved)}."
        )
    if "repeats" in shared:
        original = folders.get(str(shared["repeats"]))
        if not (original and (originals := original.read_texts())):
            raise SmallSampleError(f"site/posts/{slug}: `repeats` names no post.")
        inherited = _shared_values(originals)
        parameters = inherited.get("parameters", {}) | shared.get("parameters", {})
        shared = (
            inherited | {"draft": False, "optional": False} | shared | {"parameters": parameters}
        )
        files |= {code: _repeat(file, files.get(code)) for code, file in originals.items()}
        beside = original.beside_texts | beside
    texts = {}
    for code in _written_in(folder, files, shared, languages):
        file = files[code]
        front = validated(FrontMatter, file.values | shared, file.source)
        texts[code] = Text(file.source, front, file.body)
    if not texts:
        log.warning("Leaving out the post %s: it is in none of the site's languages.", slug)
        return None
    post = Post(slug, beside, texts)
    return None if post.plan.draft else post


def _written_in(
    folder: _Folder, files: dict[str, _File], shared: dict[str, Any], languages: list[str]
) -> list[str]:
    """The site's languages that a post must have a text in."""
    place = f"site/posts/{folder.slug}"
    # An owner who adds a language has not forgotten to translate the package's posts.
    declared = languages
    for code in declared:
        if code not in files:
            only = ""
            raise SmallSampleError(
                f"Missing translation: write {place}/{code}.qmd, "
                f"or put {only}`draft: true` in the post's front matter."
            )
    return [code for code in languages if code in declared]


def _shared_values(files: dict[str, _File]) -> dict[str, Any]:
    shared: dict[str, Any] = {}
    for file in files.values():
        for key in SHARED_KEYS & file.values.keys():
            if shared.setdefault(key, file.values[key]) != file.values[key]:
                raise SmallSampleError(
                    f"{file.source}: `{key}` differs from another language's. Give it once."
                )
    return shared


def _repeat(original: _File, own: _File | None) -> _File:
    if own is None:
        return original
    words = original.values.get("words", {}) | own.values.get("words", {})
    values = original.values | own.values | {"words": words}
    return replace(own, values=values, body=own.body if own.body.strip() else original.body)
