"""The posts, and the pages and feeds that list them or stand alone."""

from pathlib import Path

from smallsample.publish.edition import Edition
from smallsample.publish.exports import Exports, Row
from smallsample.publish.output.parts import Part, cached_part
from smallsample.publish.posts.frame import Frame, Rendered
from smallsample.publish.posts.page import write_post, write_signpost
from smallsample.publish.posts.quarto import QUARTO_FILES
from smallsample.publish.posts.text import PostText
from smallsample.publish.text.catalogue import Catalogue

SINGLE_PAGES = {
    "": "home.html",
    "posts/": "posts.html",
    "compare/": "compare.html",
    "is-it-real/": "calculator.html",
    "methods/": "methods.html",
    "glossary/": "glossary.html",
    "downloads/": "downloads.html",
    "about/": "about.html",
}
SCRIPT_WORDS = ("script.", "shot.", "range", "swipe")


def page_part(
    edition: Edition, frame: Frame, posts: list[PostText], rendered: dict[str, Rendered]
) -> Path:
    language = edition.language

    def fill(part: Part) -> None:
        for post in posts:
            if post.is_foreign:
                write_signpost(part, edition, post, frame)
            else:
                write_post(part, edition, post, rendered[post.slug])
        studies = _studies(edition, posts)
        for path, template in SINGLE_PAGES.items():
            edition.write_page(part, frame, path, template, posts=posts, studies=studies)
        part.write(f"{language}/feed.xml", edition.render("feed.xml", posts=posts))
        found = [[post.slug, post.title, post.description, post.front.categories] for post in posts]
        part.write_json(f"{language}/posts.json", found)
        messages = edition.catalogue.messages.items()
        words = {key: text for key, text in messages if key.startswith(SCRIPT_WORDS)}
        part.write(f"{language}/words.js", edition.render("words.js", words=words))

    texts = {post.slug: [post.post.files, post.post.texts] for post in posts}
    styles = edition.publication.site.files(QUARTO_FILES)
    versions = {name: exports.version for name, exports in edition.publication.exports.items()}
    pages = {slug: [page.html, page.files] for slug, page in rendered.items()}
    inputs = [edition.inputs, frame.pieces, texts, styles, versions, pages]
    return cached_part(edition.publication.site, f"pages-{language}", inputs, fill)


def _studies(edition: Edition, posts: list[PostText]) -> list[Row]:
    """What the methods and downloads pages list. A shared study links to its first family."""
    publication, words = edition.publication, edition.catalogue
    studies: dict[str, Row] = {}
    for family in publication.families:
        name = family.study
        heading = {"slug": name, "title": words.text(f"methods.{name}"), "path": family.path()}
        studies.setdefault(name, heading | _listed(publication.exports[name], words))
    for post in posts:
        heading = {"slug": post.slug, "title": post.title, "path": f"posts/{post.slug}/"}
        own_words = words.with_words(post.front.words, post.text.source)
        studies[post.slug] = heading | _listed(post.exports, own_words)
    return list(studies.values())


def _listed(exports: Exports, words: Catalogue) -> Row:
    tables = [
        {
            "name": name,
            "about": words.text(f"table.{name}"),
            "columns": {column: words.text(f"column.{column}") for column in columns},
        }
        for name, columns in exports.columns.items()
    ]
    return {"fits": list(exports.fits.values()), "tables": tables}
