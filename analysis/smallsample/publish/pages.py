"""The posts, and the pages and feeds that list them or stand alone."""

import shutil
from pathlib import Path

from smallsample.publish.catalogue import Catalogue
from smallsample.publish.edition import Edition
from smallsample.publish.exports import Exports, Row
from smallsample.publish.frame import Frame
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.post_text import PostText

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
SCRIPT_WORDS = ("script.", "shot.", "range", "prior.badge")


def page_part(
    edition: Edition, frame: Frame, posts: list[PostText], rendered: dict[str, str]
) -> Path:
    language = edition.language

    def fill(part: Part) -> None:
        for post in posts:
            _write_post(part, edition, post, rendered[post.slug])
        studies = _studies(edition, posts)
        for path, template in SINGLE_PAGES.items():
            edition.write_page(part, frame, path, template, posts=posts, studies=studies)
        part.write(f"{language}/feed.xml", edition.render("feed.xml", posts=posts))
        found = [[post.slug, post.title, post.description, post.front.categories] for post in posts]
        part.write_json(f"{language}/posts.json", found)
        messages = edition.catalogue.messages.items()
        words = {key: text for key, text in messages if key.startswith(SCRIPT_WORDS)}
        part.write(f"{language}/words.js", edition.render("words.js", words=words))

    texts = {post.slug: post.post.files for post in posts}
    versions = {name: exports.version for name, exports in edition.publication.exports.items()}
    inputs = [edition.inputs, frame.pieces, texts, versions, rendered]
    return cached_part(edition.publication.site, f"pages-{language}", inputs, fill)


def _write_post(part: Part, edition: Edition, post: PostText, html: str) -> None:
    path = f"posts/{post.slug}/"
    for name, file in post.post.files.items():
        shutil.copyfile(file, part.path(f"{edition.language}/{path}{name}"))
    post.figures.write(part, f"{edition.language}/{path}")
    frame, has_maths = Frame(post.restore(html)), 'class="math ' in html
    edition.write_page(part, frame, path, "post.html", post=post, has_maths=has_maths)


def _studies(edition: Edition, posts: list[PostText]) -> list[Row]:
    """What the methods and downloads pages list. A shared study links to its first family."""
    publication, words = edition.publication, edition.catalogue
    studies: dict[str, Row] = {}
    for family in publication.families:
        name = family.study
        heading = {"slug": name, "title": words.text(f"methods.{name}"), "path": family.path()}
        studies.setdefault(name, heading | _contents(publication.exports[name], words))
    for post in posts:
        heading = {"slug": post.slug, "title": post.title, "path": f"posts/{post.slug}/"}
        studies[post.slug] = heading | _contents(post.exports, post.words)
    return list(studies.values())


def _contents(exports: Exports, words: Catalogue) -> Row:
    tables = [
        {
            "name": name,
            "about": words.text(f"table.{name}"),
            "columns": {column: words.text(f"column.{column}") for column in columns},
        }
        for name, columns in exports.columns.items()
    ]
    return {"fits": list(exports.fits.values()), "tables": tables}
