"""How quick pages could be: Hugo putting our finished bodies in one layout, and a plain copy."""

import shutil
from pathlib import Path

from bench.measuring import Rows, median_of, timed
from selectolax.lexbor import LexborHTMLParser

from smallsample.project.tools.conda import conda_program

HUGO = ["hugo"]
# Hugo takes HTML as content only from a project that asks for it.
SETTINGS = """disableKinds = ["home", "section", "taxonomy", "term", "rss", "sitemap"]
security.allowContent = ["^text/html$"]
"""
LAYOUT = "<!DOCTYPE html><title>{{ .Title }}</title><main>{{ .Content }}</main>"


def floors(output: Path, project: Path) -> Rows:
    pages = sorted(output.glob("*/**/index.html"))
    files = {"hugo.toml": SETTINGS, "layouts/_default/single.html": LAYOUT}
    for number, page in enumerate(pages):
        body = LexborHTMLParser(page.read_text()).css("main")[0].inner_html
        files[f"content/{number}.html"] = f"---\ntitle: Page {number}\n---\n{body}"
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)

    def afresh(*command: str | Path) -> float:
        shutil.rmtree(project / "public", ignore_errors=True)
        return timed(project, *command).seconds

    hugo = conda_program("hugo", HUGO)
    wrapping = median_of(3, lambda: afresh(*hugo))
    written = len(list(project.glob("public/*/index.html")))
    yield f"Hugo, wrapping the {written:,} finished page bodies", f"{wrapping:.1f} s", ""
    copying = median_of(3, lambda: afresh("cp", "-R", output, "public"))
    yield "copying the finished `_site/`", f"{copying:.1f} s", ""
