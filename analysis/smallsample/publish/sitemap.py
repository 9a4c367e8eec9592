"""The sitemap, from the pages that were written."""

from collections.abc import Iterable
from pathlib import Path

from smallsample.publish.edition import Edition
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.publication import Publication


def sitemap_part(publication: Publication, files: Iterable[str]) -> Path:
    site, languages = publication.site, publication.options.languages
    # Every language has the same pages.
    folder = f"{languages[0]}/"
    paths = sorted(
        name.removeprefix(folder).removesuffix("index.html")
        for name in files
        if name.startswith(folder) and name.endswith("/index.html")
    )
    edition = Edition(publication, languages[0])

    def fill(part: Part) -> None:
        part.write("sitemap.xml", edition.render("sitemap.xml", paths=paths))

    return cached_part(site, "sitemap", [edition.inputs, paths], fill)
