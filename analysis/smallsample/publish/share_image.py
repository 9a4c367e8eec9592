"""The pictures for sharing the site and its posts. Families of pages have cards of their own."""

from pathlib import Path
from typing import TYPE_CHECKING

from smallsample.publish.edition import Edition
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.post_text import PostText

if TYPE_CHECKING:
    from smallsample.publish.easel import Easel


def easel_for(edition: Edition) -> "Easel":
    # Imported here because most builds paint nothing, and numpy is slow to load.
    from smallsample.publish.easel import Easel

    publication = edition.publication
    accent = publication.options.theme.dark_accent
    return Easel(publication.libraries, accent, edition.full_title, edition.source_line)


def share_image_part(edition: Edition, posts: list[PostText]) -> Path:
    headlines = {"": edition.catalogue.text("site.tagline")}
    headlines |= {f"posts/{post.slug}/": post.title for post in posts}

    def fill(part: Part) -> None:
        easel = easel_for(edition)
        for path, headline in headlines.items():
            part.write_bytes(f"{edition.language}/{path}share.png", easel.paint_headline(headline))

    publication = edition.publication
    inputs = [headlines, edition.full_title, publication.options.theme, str(publication.libraries)]
    return cached_part(publication.site, f"share-{edition.language}", inputs, fill)
