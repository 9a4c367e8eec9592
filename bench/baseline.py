"""What a Quarto user would do: one generated .qmd per player and language, in one project."""

import subprocess
from pathlib import Path

from bench.measuring import timed
from selectolax.lexbor import LexborHTMLParser

from smallsample.project.tools.quarto import find_quarto

PAGES = 200
FEW = 2
PROJECT = """project: {type: website}
website: {title: Small Sample, navbar: {left: [{href: index.qmd, text: Home}]}}
format: {html: {toc: true}}
"""
PLAIN_HTML = "html-native_divs-native_spans"
MARKDOWN = "markdown-raw_html"


def baseline_seconds(site: Path, folder: Path) -> tuple[float, int]:
    """Quarto's time for each page, less its start-up, and the number of player pages."""
    pages = sorted(site.glob("_site/*/players/*/index.html"))
    documents = [_as_qmd(site, page) for page in pages[:: len(pages) // PAGES][:PAGES]]
    # The first render compiles the theme, which a whole site would do only once.
    _render(folder / "warm-up", documents[:FEW])
    start_up = _render(folder / "few", documents[:FEW])
    return (_render(folder / "many", documents) - start_up) / (PAGES - FEW), len(pages)


def _as_qmd(site: Path, page: Path) -> str:
    """The page's own headings, sentences and tables as markdown, and its charts' data."""
    main = LexborHTMLParser(page.read_text()).css("main")[0]
    main.unwrap_tags(["a", "section", "header", "figure"])
    pandoc = [*find_quarto().command, "pandoc", "--from", PLAIN_HTML, "--to", MARKDOWN]
    text = subprocess.check_output(pandoc, input=main.inner_html, text=True)
    data = (site / "_site/data/players" / f"{page.parent.name}.json").read_text()
    chart = f'```{{=html}}\n<script type="application/json">{data}</script>\n```'
    return f"---\nlang: {page.parts[-4]}\n---\n\n{text}\n\n{chart}\n"


def _render(project: Path, documents: list[str]) -> float:
    project.mkdir(parents=True)
    (project / "_quarto.yml").write_text(PROJECT)
    (project / "index.qmd").write_text("# Home\n")
    for number, text in enumerate(documents):
        (project / f"player-{number}.qmd").write_text(text)
    return timed(project, *find_quarto().command, "render").seconds
