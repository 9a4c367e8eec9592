"""Publishing, step by step: write each part, check the whole, and put it in place."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from smallsample.pipeline.workers import run_all
from smallsample.publish.cards.headlines import headline_part
from smallsample.publish.edition import Edition
from smallsample.publish.families.writing import family_data_part, family_part
from smallsample.publish.output.assets import asset_part
from smallsample.publish.output.downloads import download_part
from smallsample.publish.output.parts import SiteFiles
from smallsample.publish.output.sitemap import sitemap_part
from smallsample.publish.output.swap import swap_in
from smallsample.publish.pages import page_part
from smallsample.publish.posts.quarto import render_documents
from smallsample.publish.posts.text import PostText
from smallsample.publish.publication import Publication
from smallsample.publish.root_pages import root_part

log = logging.getLogger(__name__)


def publish(publication: Publication, pool: Executor) -> None:
    log.info("Writing pages: %s", ", ".join(publication.options.languages))
    # The longest first, so that both processes end together.
    jobs: list[Callable[[], list[Path] | Path]] = [
        *(partial(_language_parts, publication, code) for code in publication.options.languages),
        *(partial(family_data_part, publication, family) for family in publication.families),
        *(partial(download_part, publication, name) for name in publication.exports),
        partial(asset_part, publication),
        partial(root_part, publication),
    ]
    written = SiteFiles()
    for made in run_all(pool, jobs):
        written.add(*made if isinstance(made, list) else [made])
    if publication.public:
        written.add(sitemap_part(publication, written.files))
    written.links.check(written.files)
    swap_in(publication.site, written.files)


def _language_parts(publication: Publication, language: str) -> list[Path]:
    edition = Edition(publication, language)
    posts = [PostText(edition, post) for post in publication.posts]
    texts = [(post.post, post.markdown) for post in posts if post.markdown]
    frame, rendered = render_documents(publication.site, publication.settings, language, texts)
    return [
        *(family_part(edition, frame, family, posts) for family in publication.families),
        page_part(edition, frame, posts, rendered),
        *([headline_part(edition, posts)] if publication.public else []),
    ]
