"""Writing any family's pages into Quarto's frame, and the data that they share."""

from collections import defaultdict
from pathlib import Path

from smallsample.publish.cards.headlines import painter_for
from smallsample.publish.edition import Edition
from smallsample.publish.exports import Row
from smallsample.publish.families.family import Family
from smallsample.publish.output.links import FamilyLinks
from smallsample.publish.output.parts import Part, cached_part
from smallsample.publish.posts.frame import Frame
from smallsample.publish.posts.text import PostText
from smallsample.publish.publication import Publication


def family_part(edition: Edition, frame: Frame, family: Family, posts: list[PostText]) -> Path:
    publication = edition.publication
    exports, mentions = publication.exports[family.study], _mentions(family, posts)

    def fill(part: Part) -> None:
        painter = painter_for(edition) if family.card and publication.public else None
        for key, values in family.pages(exports):
            path, template = family.path(key), family.template_of(key)
            said = mentions.get(path, [])
            card = painter and family.card and family.card(values, edition.catalogue)
            if painter and card:
                part.write_bytes(f"{edition.language}/{path}share.png", painter.paint(card))
            edition.write_page(part, frame, path, template, mentions=said, card=card, **values)

    inputs = [edition.inputs, exports.version, frame.pieces, mentions]
    name = f"{family.name}-{edition.language}"
    return cached_part(publication.site, name, inputs, fill, FamilyLinks)


def family_data_part(publication: Publication, family: Family) -> Path:
    exports = publication.exports[family.study]

    def fill(part: Part) -> None:
        if family.write_data:
            family.write_data(part, exports)

    return cached_part(publication.site, f"{family.name}-data", exports.version, fill)


def _mentions(family: Family, posts: list[PostText]) -> dict[str, list[Row]]:
    """For each of a family's pages, the posts that link to it or have a note for it."""
    mentions = defaultdict(list)
    for post in posts:
        for path, note in post.mentions.items():
            if path.startswith(family.path()):
                mentions[path].append({"slug": post.slug, "title": post.title, "note": note})
    return dict(mentions)
