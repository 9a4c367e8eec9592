"""The posts of a site: one folder each, with a text and front matter per language."""

import datetime
import logging
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from smallsample.errors import SmallSampleError
from smallsample.project import quarto_options
from smallsample.project.post_folders import Folder, Page, post_folders
from smallsample.project.settings import load_settings, matching
from smallsample.project.site import SETTINGS_FILE, Site
from smallsample.project.starter import POSTS
from smallsample.project.validation import Typed, validated

log = logging.getLogger(__name__)

MARKDOWN = re.compile(r"\*\w[^*]*\*|`[^`]+`|\$[^$\s][^$]*[^$\s]\$|\]\(")


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _as_authors(value: object) -> list[Any]:
    return [{"name": one} if isinstance(one, str) else one for one in _as_list(value)]


def _as_name(value: object) -> object:
    """Quarto takes a name whole or in parts, and one affiliation or several."""
    if isinstance(value, list):
        return ", ".join(str(_as_name(one)) for one in value)
    if not isinstance(value, dict):
        return value
    parts = [value[key] for key in ("name", "literal", "text", "given", "family") if key in value]
    return " ".join(map(str, parts)) or value


type Several = Annotated[list[str], BeforeValidator(_as_list)]
type Name = Annotated[str, BeforeValidator(_as_name)]


class Author(BaseModel):
    name: Name
    url: str | None = None
    affiliation: Name = ""
    affiliations: Name = ""


class Plan(Typed):
    """The front matter that all languages share."""

    date: datetime.date
    date_modified: datetime.date | None = None
    draft: bool = False
    optional: bool = False
    languages: Several = Field(default_factory=list)
    """Those that it is written in, if not all of the site's."""
    study: Annotated[str, matching(r"\w+", "a script's name without .py")] | None = None
    league: str | None = None
    other_leagues: bool = False
    as_of: datetime.date | None = None
    parameters: dict[str, Any] = Field(default_factory=dict)
    repeats: str | None = None


class FrontMatter(Plan):
    title: str
    subtitle: str = ""
    description: str = ""
    abstract: str = ""
    author: Annotated[list[Author], BeforeValidator(_as_authors)] = Field(default_factory=list)
    categories: Several = Field(default_factory=list)
    keywords: Several = Field(default_factory=list)
    image: str | None = None
    image_alt: str = ""
    doi: str | None = None
    license: Name = ""
    copyright: str = ""
    css: Several = Field(default_factory=list)
    words: dict[str, str | dict[str, str]] = Field(default_factory=dict)


SHARED_KEYS = {str(field.alias) for field in Plan.model_fields.values()}


@dataclass(frozen=True)
class Text:
    source: str
    front: FrontMatter
    options: dict[str, Any]
    """The front matter that is Quarto's to read."""
    body: str
    """Padded with blank lines, so that line numbers in errors are the file's own."""


@dataclass(frozen=True)
class Post:
    slug: str
    files: dict[str, Path]
    """What lies beside its texts, and beside those of the post that it repeats."""
    texts: dict[str, Text]
    """By language, in the site's order."""

    @property
    def plan(self) -> Plan:
        return next(iter(self.texts.values())).front


def read_posts(site: Site, languages: list[str], reserved: Collection[str] = ()) -> list[Post]:
    """The site's posts and the bundled ones, newest first, less drafts and those left out.

    `reserved` are names that other downloads have.
    """
    folders, left_out = post_folders(site), load_settings(site).smallsample.leave_out
    if unknown := set(left_out) - {*folders, *POSTS}:
        raise SmallSampleError(
            f"{SETTINGS_FILE}: `leave-out` names '{min(unknown)}', which is no post. "
            f"The posts are: {', '.join(folders)}."
        )
    slugs = [slug for slug in folders if slug not in left_out]
    posts = [post for slug in slugs if (post := _read_post(slug, folders, languages, reserved))]
    return sorted(posts, key=lambda post: post.plan.date, reverse=True)


def _read_post(
    slug: str, folders: dict[str, Folder], languages: list[str], reserved: Collection[str]
) -> Post | None:
    folder = folders[slug]
    pages, beside, is_bundled = folder.read_texts(), folder.beside_texts, folder.is_bundled
    shared = _shared_values(pages)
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
        inherited.pop("date-modified", None)
        parameters = inherited.get("parameters", {}) | shared.get("parameters", {})
        shared = (
            inherited | {"draft": False, "optional": False} | shared | {"parameters": parameters}
        )
        pages |= {code: _repeat(page, pages.get(code)) for code, page in originals.items()}
        beside, is_bundled = original.beside_texts | beside, original.is_bundled
    # An owner who adds a language has not forgotten to translate the package's texts.
    written_in = _as_list(shared.get("languages")) or (list(pages) if is_bundled else languages)
    _check_languages(slug, list(pages), [str(code) for code in written_in], languages)
    texts = _texts({code: pages[code] for code in languages if code in written_in}, shared, beside)
    if not texts:
        log.warning("Leaving out the post %s: it is in none of the site's languages.", slug)
        return None
    post = Post(slug, beside, texts)
    return None if post.plan.draft else post


def _check_languages(slug: str, found: list[str], declared: list[str], site: list[str]) -> None:
    if missing := [code for code in declared if code not in found]:
        only = f"`languages: [{', '.join(found)}]` or " if found else ""
        raise SmallSampleError(
            f"Missing translation: write site/posts/{slug}/{missing[0]}.qmd, "
            f"or put {only}`draft: true` in the post's front matter."
        )
    for code in found:
        if code in site and code not in declared:
            log.warning("Leaving out site/posts/%s/%s.qmd: `languages` lacks it.", slug, code)


def _texts(
    pages: dict[str, Page], shared: dict[str, Any], beside: dict[str, Path]
) -> dict[str, Text]:
    typed = {code: quarto_options.flattened(p.values, p.source) for code, p in pages.items()}
    given = {key: value for values in reversed(typed.values()) for key, value in values.items()}
    lent = {key: given[key] for key in given if key in quarto_options.IN_ANY_LANGUAGE}
    texts = {}
    for code, page in pages.items():
        quarto_options.check_files(typed[code], beside, page.source)
        own, options = quarto_options.split_options(lent | typed[code] | shared, page.source)
        front = validated(FrontMatter, own, page.source)
        if MARKDOWN.search(re.sub("<<.*?>>", "", f"{front.title} {front.description}")):
            log.warning("%s: `title` and `description` show markdown as typed.", page.source)
        texts[code] = Text(page.source, front, options, page.body)
    return texts


def _shared_values(pages: dict[str, Page]) -> dict[str, Any]:
    shared: dict[str, Any] = {}
    for page in pages.values():
        for key in SHARED_KEYS & page.values.keys():
            if shared.setdefault(key, page.values[key]) != page.values[key]:
                raise SmallSampleError(
                    f"{page.source}: `{key}` differs from another language's. Give it once."
                )
    return shared


def _repeat(original: Page, own: Page | None) -> Page:
    wording = {key: value for key, value in original.values.items() if key not in SHARED_KEYS}
    if own is None:
        return replace(original, values=wording)
    words = original.values.get("words", {}) | own.values.get("words", {})
    values = wording | own.values | {"words": words}
    return replace(own, values=values, body=own.body if own.body.strip() else original.body)
