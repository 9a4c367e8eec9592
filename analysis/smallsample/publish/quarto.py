"""Rendering markdown with Quarto, in a project of its own, and only what has changed."""

import logging
import os
import shutil
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from smallsample.errors import SmallSampleError
from smallsample.project.cache import fingerprint
from smallsample.project.tools.quarto import find_quarto
from smallsample.publish.publication import Publication

log = logging.getLogger(__name__)

# The site brings its own styles, scripts and KaTeX, so Quarto adds none and calls no CDN.
HTML_OPTIONS = {
    "minimal": True,
    "theme": "none",
    "template": "frame.html",
    "html-math-method": "katex",
}


def render_documents(
    publication: Publication, language: str, documents: dict[str, str]
) -> dict[str, str]:
    """The HTML of each markdown document, inside the frame and with its slots still open."""
    quarto, cache = find_quarto(), publication.site.cache
    frame = publication.site.files("templates")["frame.html"]
    options = {"toc": True, "toc-depth": 2} | publication.settings.format.get("html", {})
    config = {
        "project": {"type": "default"},
        "lang": language,
        "engine": "markdown",
        "format": {"html": options | HTML_OPTIONS},
    }
    entries = {
        name: (f"quarto-{language}-{name}", fingerprint(text, frame, config, quarto.version))
        for name, text in documents.items()
    }
    stale = [name for name in documents if not cache.holds(*entries[name])]
    # Renders in one project race, so each language is staged apart.
    with TemporaryDirectory(prefix="smallsample-") as folder:
        stage = Path(folder)
        if stale:
            log.info("Rendering with Quarto (%s): %s", language, ", ".join(stale))
            (stage / "_quarto.yml").write_text(yaml.safe_dump(config))
            shutil.copyfile(frame, stage / "frame.html")
            for name in stale:
                (stage / f"page-{name}.md").write_text(documents[name], "utf-8")
            _run([*quarto.command, "render"], stage)

        def keep(name: str, entry: Path) -> None:
            shutil.copyfile(stage / f"page-{name}.html", entry / "page.html")

        kept = {name: cache.folder(*entries[name], partial(keep, name)) for name in documents}
    return {name: (entry / "page.html").read_text("utf-8") for name, entry in kept.items()}


def _run(command: list[str], stage: Path) -> None:
    # Under `quarto render`, these would point the inner Quarto at the outer project.
    outer = ("QUARTO_PROJECT", "QUARTO_PROFILE")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(outer)}
    done = subprocess.run(
        command, cwd=stage, env=variables | {"NO_COLOR": "1"}, capture_output=True, text=True
    )
    if done.returncode:
        reason = done.stderr.partition("Stack trace:")[0].strip()[-1500:]
        raise SmallSampleError(
            "Quarto failed. Correct the post's markdown or the `format` settings. "
            f"It said:\n{reason}"
        )
