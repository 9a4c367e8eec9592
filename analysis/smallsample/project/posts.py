"""The posts of a site: one folder each, with a text and front matter per language."""

import datetime
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from smallsample.errors import SmallSampleError
from smallsample.project.settings import matching
from smallsample.project.site import Site
from smallsample.project.validation import Typed, parse_mapping, validated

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
    folders: list[Path]
    """Its own folder, after that of the post that it repeats."""
    texts: dict[str, Text]

    @property
    def plan(self) -> Plan:
        return next(iter(self.texts.values())).front


@dataclass(frozen=True)
class _File:
    source: str
    values: dict[str, Any]
    body: str


def read_posts(site: Site, languages: list[str], reserved: Collection[str] = ()) -> list[Post]:
    """Every post but the drafts, newest first. `reserved` are names that other downloads have."""
    folders = sorted(folder for folder in site.posts.glob("[!._]*") if folder.is_dir())
    posts = [post for folder in folders if (post := _read_post(site, folder, languages, reserved))]
    return sorted(posts, key=lambda post: post.plan.date, reverse=True)


def _read_post(
    site: Site, folder: Path, languages: list[str], reserved: Collection[str]
) -> Post | None:
    files = _read_files(site, folder)
    shared = _shared_values(files)
    if shared.get("draft") is True or not any(folder.iterdir()):
        return None
    if folder.name in reserved or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", folder.name):
        raise SmallSampleError(
            f"Rename site/posts/{folder.name}: a post's folder takes lower-case letters, "
            f"digits and hyphens, and cannot be any of: {', '.join(reserved)}."
        )
    folders = [folder]
    if "repeats" in shared:
        folders.insert(0, site.posts / str(shared["repeats"]))
        originals = _read_files(site, folders[0])
        if not originals:
            raise SmallSampleError(f"site/posts/{folder.name}: `repeats` names no post.")
        inherited = _shared_values(originals)
        parameters = inherited.get("parameters", {}) | shared.get("parameters", {})
        shared = (
            inherited | {"draft": False, "optional": False} | shared | {"parameters": parameters}
        )
        files |= {code: _repeat(file, files.get(code)) for code, file in originals.items()}
    texts = {}
    for code in languages:
        if code not in files:
            raise SmallSampleError(
                f"Missing translation: write site/posts/{folder.name}/{code}.qmd, "
                "or put `draft: true` in the post's front matter."
            )
        file = files[code]
        front = validated(FrontMatter, file.values | shared, file.source)
        texts[code] = Text(file.source, front, file.body)
    post = Post(folder.name, folders, texts)
    return None if post.plan.draft else post


def _read_files(site: Site, folder: Path) -> dict[str, _File]:
    files = {}
    for path in sorted(folder.glob("*.qmd")):
        source, text = str(path.relative_to(site.root)), path.read_text("utf-8-sig")
        found = FRONT_MATTER.match(text)
        if not found:
            raise SmallSampleError(f"{source} must start with front matter between `---` lines.")
        body = "\n" * found[0].count("\n") + text[found.end() :]
        files[path.stem] = _File(source, parse_mapping(found[1], source), body)
    return files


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
