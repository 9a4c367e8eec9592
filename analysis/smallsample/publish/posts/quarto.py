"""Rendering markdown with Quarto, in a project of its own, and only what has changed."""

import logging
import os
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from smallsample.errors import SmallSampleError
from smallsample.project.cache import files_under, fingerprint
from smallsample.project.posts import Post
from smallsample.project.settings import Settings
from smallsample.project.site import Site
from smallsample.project.tools.quarto import find_quarto
from smallsample.publish.posts.checks import check_references, report_warnings
from smallsample.publish.posts.frame import Frame, Rendered
from smallsample.publish.text.catalogue import load_catalogue

log = logging.getLogger(__name__)

# No post can have this name.
FRAME = "_frame"
QUARTO_FILES = "site/quarto"
LIBRARIES = "index_files/libs/"
FILTERS = {"post-quarto": "before.lua", "post-render": "after.lua"}
DEFAULTS = {"toc": True, "toc-depth": 2, "link-citations": True}
# The site brings its own theme and KaTeX, so Quarto compiles no Bootstrap and calls no CDN.
HTML_OPTIONS = {
    "minimal": True,
    "theme": "none",
    "template": "frame.html",
    "html-math-method": "katex",
}
STARTING = re.compile(r"\[ *\d+/\d+\] page-(\S+)/index\.qmd")
COLOUR = re.compile(r"\x1b\[\d+m")


def render_documents(
    site: Site, settings: Settings, language: str, texts: list[tuple[Post, str]]
) -> tuple[Frame, dict[str, Rendered]]:
    """The empty frame, and each post's markdown inside it with the slots still open."""
    quarto, config = find_quarto(), _config(site, settings, language)
    posts = {post.slug: post for post, _ in texts}
    documents = {post.slug: markdown for post, markdown in texts} | {FRAME: "\n"}
    shared = {name: site.files(QUARTO_FILES)[name] for name in FILTERS.values()}
    shared["frame.html"] = site.files("templates")["frame.html"]
    beside = {name: posts[name].files if name in posts else {} for name in documents}
    common = fingerprint(shared, config, quarto.version)
    entries = {
        name: (f"quarto-{language}-{name}", fingerprint(text, beside[name], common))
        for name, text in documents.items()
    }
    stale = [name for name in entries if not site.cache.holds(*entries[name])]
    # Renders in one project race, so each language is staged apart.
    with TemporaryDirectory(prefix="smallsample-") as folder:
        stage, said = Path(folder), {}
        if stale:
            log.info("Rendering with Quarto (%s): %s", language, ", ".join(stale))
            (stage / "_quarto.yml").write_text(yaml.safe_dump(config))
            _stage(stage, shared)
            for name in stale:
                _stage(stage / f"page-{name}", beside[name])
                (stage / f"page-{name}/index.qmd").write_text(documents[name], "utf-8")
            sources = {name: posts[name].texts[language].source for name in posts.keys() & stale}
            said = _run([*quarto.command, "render"], stage, stale, sources)

        def keep(name: str, entry: Path) -> None:
            page = stage / f"page-{name}"
            shutil.copyfile(page / "index.html", entry / "page.html")
            _stage(entry / "libraries", dict(files_under(page / LIBRARIES)))
            (entry / "said.txt").write_text(said.get(name, ""), "utf-8")

        kept = {name: site.cache.folder(*entries[name], partial(keep, name)) for name in entries}

    pages = {name: _read(entry) for name, entry in kept.items()}
    for name in sorted(pages.keys() & posts.keys()):
        check_references(posts[name], language, pages[name].html)
        report_warnings(posts[name], language, (kept[name] / "said.txt").read_text("utf-8"))
    return Frame(pages.pop(FRAME)), pages


def _config(site: Site, settings: Settings, language: str) -> dict[str, Any]:
    options = DEFAULTS | settings.format.get("html", {})
    messages = load_catalogue(site, language).messages.items()
    return {
        "project": {"type": "default", "render": ["page-*/index.qmd"]},
        "lang": language,
        "engine": "markdown",
        "filters": [{"at": stage, "path": name} for stage, name in FILTERS.items()],
        "site-words": {key: text for key, text in messages if key.startswith("quarto.")},
        "format": {"html": options | HTML_OPTIONS},
    }


def _stage(folder: Path, files: dict[str, Path]) -> None:
    folder.mkdir(exist_ok=True)
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


def _read(entry: Path) -> Rendered:
    files = {LIBRARIES + name: path for name, path in files_under(entry / "libraries")}
    return Rendered((entry / "page.html").read_text("utf-8"), files)


def _run(
    command: list[str], stage: Path, names: list[str], sources: dict[str, str]
) -> dict[str, str]:
    """What Quarto said of each document."""
    # Under `quarto render`, these would point the inner Quarto at the outer project.
    outer = ("QUARTO_PROJECT", "QUARTO_PROFILE")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(outer)}
    done = subprocess.run(
        command, cwd=stage, env=variables | {"NO_COLOR": "1"}, capture_output=True, text=True
    )
    # It announces each document only when there are several.
    first, *rest = STARTING.split(COLOUR.sub("", done.stderr).partition("Stack trace:")[0])
    said = dict(zip(rest[::2], rest[1::2], strict=True)) or {names[0]: first}
    if done.returncode:
        name, reason = said.popitem()
        start = re.search("^(ERROR|Error)", reason, re.MULTILINE)
        reason = reason[start.start() if start else 0 :].partition("stack traceback:")[0]
        at_fault = re.search(r"page-(\S+)/index\.qmd", reason)
        name = at_fault[1] if at_fault else name if rest or len(names) == 1 else ""
        place = sources.get(name, "the posts' markdown")
        raise SmallSampleError(
            f"Quarto failed. Correct {place} or the `format` settings. "
            f"It said:\n{reason.strip()[-1500:]}"
        )
    return said
