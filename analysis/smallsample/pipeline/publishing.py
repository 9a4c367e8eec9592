"""Publishing, step by step: write each part, check the whole, and put it in place."""

import logging
from functools import partial
from pathlib import Path

from smallsample.pipeline.workers import run_all
from smallsample.project.cache import files_under
from smallsample.publish.assets import asset_part
from smallsample.publish.downloads import download_part
from smallsample.publish.edition import Edition
from smallsample.publish.entrance import entrance_part
from smallsample.publish.family_pages import family_data_part, family_part
from smallsample.publish.frame import Frame
from smallsample.publish.links import check_links
from smallsample.publish.pages import page_part
from smallsample.publish.post_text import PostText
from smallsample.publish.publication import Publication
from smallsample.publish.quarto import render_documents
from smallsample.publish.share_image import share_image_part
from smallsample.publish.sitemap import sitemap_part
from smallsample.publish.swap import swap_in

log = logging.getLogger(__name__)

# No post can have this name.
FRAME = "_frame"


def publish(publication: Publication) -> None:
    log.info("Writing pages: %s", ", ".join(publication.options.languages))
    jobs = [partial(_language_parts, publication, code) for code in publication.options.languages]
    jobs += [partial(_shared_parts, publication), partial(_download_parts, publication)]
    parts = [part for done in run_all(jobs) for part in done]
    files = {name: path for part in parts for name, path in files_under(part / "files")}
    if publication.public:
        files.update(files_under(sitemap_part(publication, files) / "files"))
    check_links(parts, files)
    swap_in(publication.site, files)


def _language_parts(publication: Publication, language: str) -> list[Path]:
    edition = Edition(publication, language)
    posts = [PostText(edition, post) for post in publication.posts]
    documents = {post.slug: post.markdown for post in posts} | {FRAME: "\n"}
    rendered = render_documents(publication, language, documents)
    frame = Frame(rendered.pop(FRAME))
    return [
        *(family_part(edition, frame, family, posts) for family in publication.families),
        page_part(edition, frame, posts, rendered),
        *([share_image_part(edition, posts)] if publication.public else []),
    ]


def _shared_parts(publication: Publication) -> list[Path]:
    data = [family_data_part(publication, family) for family in publication.families]
    return [asset_part(publication), *data, entrance_part(publication)]


def _download_parts(publication: Publication) -> list[Path]:
    return [download_part(publication, name) for name in publication.exports]
