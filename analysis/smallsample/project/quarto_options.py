"""What becomes of Quarto's own keys in a post's front matter.

They are listed, because a key that nothing reads may be a misspelt `draft`.
"""

import logging
import posixpath
from collections.abc import Container
from typing import Any

from smallsample.errors import SmallSampleError

log = logging.getLogger(__name__)

PASSED_ON = {
    *("bibliography", "csl", "references", "nocite", "citation-abbreviations"),
    *("link-citations", "link-bibliography", "suppress-bibliography", "notes-after-punctuation"),
    *("toc", "toc-depth", "toc-title", "number-sections", "number-depth", "number-offset"),
    *("shift-heading-level-by", "crossref", "reference-location", "lightbox", "mermaid"),
    *("cap-location", "fig-cap-location", "tbl-cap-location", "fig-align", "tbl-colwidths"),
    *("callout-appearance", "callout-icon", "code-annotations", "code-line-numbers"),
    *("code-overflow", "include-in-header", "include-after-body"),
}
ABOUT_CELLS = {
    *("execute", "engine", "jupyter", "knitr", "freeze", "cache", "editor", "editor_options"),
    *("echo", "warning", "message", "code-fold", "code-summary", "df-print"),
    *("fig-width", "fig-height", "fig-format", "fig-dpi"),
}
"""A text has no cells for these to act on."""
DECIDED_BY_THE_SITE = {
    *("theme", "page-layout", "grid", "mainfont", "fontsize", "highlight-style", "date-format"),
    *("title-block-banner", "title-block-style", "toc-location", "toc-expand", "appendix-style"),
    *("code-copy", "code-tools", "code-link", "anchor-sections", "smooth-scroll", "comments"),
    *("citation", "citation-location", "citations-hover", "footnotes-hover", "crossrefs-hover"),
    *("embed-resources", "self-contained", "html-math-method", "link-external-newwindow"),
    *("link-external-icon", "open-graph", "twitter-card", "google-scholar", "aliases", "lang"),
}
NAMING_FILES = ("bibliography", "csl", "citation-abbreviations", "css", "image")
IN_ANY_LANGUAGE = {*NAMING_FILES, "references", "nocite"}
"""A text that lacks one of these takes another language's."""


def flattened(values: dict[str, Any], source: str) -> dict[str, Any]:
    """Front matter with the options under `format: html:` beside the others."""
    formats = values.get("format", "html")
    formats = formats if isinstance(formats, dict) else {str(formats): None}
    if others := formats.keys() - {"html"}:
        raise SmallSampleError(f"{source}: `format` names {min(others)}. A post is only html.")
    nested = formats["html"] if isinstance(formats.get("html"), dict) else {}
    return {key: value for key, value in (values | nested).items() if key != "format"}


def split_options(values: dict[str, Any], source: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keys that the site reads, and those that Quarto does."""
    if unused := sorted(values.keys() & DECIDED_BY_THE_SITE):
        names = ", ".join(f"`{key}`" for key in unused)
        log.warning("%s: ignoring %s, which the site decides for every post.", source, names)
    quartos = PASSED_ON | ABOUT_CELLS | DECIDED_BY_THE_SITE
    own = {key: value for key, value in values.items() if key not in quartos}
    return own, {key: value for key, value in values.items() if key in PASSED_ON}


def check_files(values: dict[str, Any], beside: Container[str], source: str) -> None:
    for key in NAMING_FILES:
        named = values.get(key) or []
        for name in named if isinstance(named, list) else [named]:
            if posixpath.normpath(str(name)) not in beside:
                raise SmallSampleError(
                    f"{source}: `{key}` names {name}, which is not in the post's folder. "
                    "Put the file there."
                )
