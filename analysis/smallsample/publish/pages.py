"""The posts, and the pages and feeds that list them or stand alone."""

import shutil
from pathlib import Path

from smallsample.project.cache import files_under
from smallsample.project.posts import PLAYERS
from smallsample.publish.catalogue import Catalogue
from smallsample.publish.edition import Edition
from smallsample.publish.exports import Exports, Row
from smallsample.publish.frame import Frame
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.post_text import PostText

PAGES = {
    "": "home.html",
    "posts/": "posts.html",
    "compare/": "compare.html",
    "is-it-real/": "calculator.html",
    "methods/": "methods.html",
    "glossary/": "glossary.html",
    "downloads/": "downloads.html",
    "about/": "about.html",
}
SCRIPT_WORDS = ("script.", "range", "prior.badge")


def page_part(
    edition: Edition, frame: Frame, posts: list[PostText], rendered: dict[str, str]
) -> Path:
    language = edition.language

    def fill(part: Part) -> None:
        for post in posts:
            _write_post(part, edition, post, rendered[post.slug])
        title = edition.catalogue.text("methods.players")
        studies = [_study(PLAYERS, title, edition.players, edition.catalogue)]
        studies += [_study(post.slug, post.title, post.exports, post.words) for post in posts]
        for path, template in PAGES.items():
            edition.write_page(part, frame, path, template, posts=posts, studies=studies)
        part.write(f"{language}/feed.xml", edition.render("feed.xml", posts=posts))
        found = [[post.slug, post.title, post.description, post.front.categories] for post in posts]
        part.write_json(f"{language}/posts.json", found)
        messages = edition.catalogue.messages.items()
        words = {key: text for key, text in messages if key.startswith(SCRIPT_WORDS)}
        part.write(f"{language}/words.js", edition.render("words.js", words=words))

    texts = {post.slug: [post.post.folders, post.exports.folder] for post in posts}
    inputs = [edition.inputs, frame.pieces, texts, rendered]
    return cached_part(edition.project.site, f"pages-{language}", inputs, fill)


def _write_post(part: Part, edition: Edition, post: PostText, html: str) -> None:
    path = f"posts/{post.slug}/"
    for folder in post.post.folders:
        for name, file in files_under(folder):
            if file.suffix != ".qmd":
                shutil.copyfile(file, part.path(f"{edition.language}/{path}{name}"))
    for name, figure in post.figures.items():
        part.write_json(f"{edition.language}/{path}figures/{name}.json", figure)
    frame, has_maths = Frame(post.restore(html)), 'class="math ' in html
    edition.write_page(part, frame, path, "post.html", post=post, has_maths=has_maths)


def _study(slug: str, title: str, exports: Exports, words: Catalogue) -> Row:
    """What the methods and downloads pages list of a study."""
    tables = [
        {
            "name": name,
            "about": words.text(f"table.{name}"),
            "columns": {column: words.text(f"column.{column}") for column in columns},
        }
        for name, columns in exports.columns.items()
    ]
    return {"slug": slug, "title": title, "fits": list(exports.fits.values()), "tables": tables}
