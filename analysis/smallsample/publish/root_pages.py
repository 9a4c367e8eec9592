"""The two pages that belong to no one language: the site's root, and the 404 page."""

from pathlib import Path
from urllib.parse import urlsplit

from markupsafe import Markup

from smallsample.publish.edition import Edition
from smallsample.publish.output.assets import stylesheet
from smallsample.publish.output.parts import Part, cached_part
from smallsample.publish.publication import Publication


def root_part(publication: Publication) -> Path:
    editions = [Edition(publication, language) for language in publication.options.languages]
    first, styles = editions[0], stylesheet(publication.site, publication.options.theme)

    def fill(part: Part) -> None:
        part.write("index.html", first.render("entrance.html", editions=editions))
        # The 404 page is served at any depth, so it loads nothing and its links are absolute.
        lost = first.render(
            "404.html",
            editions=editions,
            base=urlsplit(publication.address).path,
            styles=Markup("\n".join(line for line in styles.splitlines() if "url(" not in line)),
        )
        part.write_bytes("404.html", lost.encode())

    return cached_part(publication.site, "root", [first.inputs, styles], fill)
