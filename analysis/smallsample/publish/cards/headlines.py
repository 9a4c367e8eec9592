"""The pictures for sharing the site and its posts. Families of pages have cards of their own."""

from pathlib import Path

from smallsample.publish.cards.painter import Painter
from smallsample.publish.edition import Edition
from smallsample.publish.output.parts import Part, cached_part
from smallsample.publish.posts.text import PostText


def painter_for(edition: Edition) -> Painter:
    publication = edition.publication
    accent = publication.options.theme.dark_accent
    return Painter(publication.libraries, accent, edition.full_title, edition.source_line)


def headline_part(edition: Edition, posts: list[PostText]) -> Path:
    headlines = {"": edition.catalogue.text("site.tagline")}
    headlines |= {f"posts/{post.slug}/": post.title for post in posts}

    def fill(part: Part) -> None:
        painter = painter_for(edition)
        for path, headline in headlines.items():
            part.write_bytes(
                f"{edition.language}/{path}share.png", painter.paint_headline(headline)
            )

    publication = edition.publication
    inputs = [headlines, edition.full_title, publication.options.theme, str(publication.libraries)]
    return cached_part(publication.site, f"share-{edition.language}", inputs, fill)
