"""The sitemap, from the pages that were written."""

from collections.abc import Iterable
from pathlib import Path

from smallsample.publish.edition import Edition
from smallsample.publish.output.parts import Part, cached_part
from smallsample.publish.publication import Publication


def sitemap_part(publication: Publication, files: Iterable[str]) -> Path:
    site, languages = publication.site, publication.options.languages
    # A post in one language has only a signpost in the others.
    signposts = {
        f"{code}/posts/{post.slug}/"
        for post in publication.posts
        for code in languages
        if code not in post.texts
    }
    pages = {name.removesuffix("index.html") for name in files if name.endswith("/index.html")}
    paths = sorted(path for path in pages - signposts if path.partition("/")[0] in languages)
    edition = Edition(publication, languages[0])

    def fill(part: Part) -> None:
        part.write("sitemap.xml", edition.render("sitemap.xml", paths=paths))

    return cached_part(site, "sitemap", [edition.inputs, paths], fill)
