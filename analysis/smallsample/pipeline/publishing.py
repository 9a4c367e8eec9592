"""Publishing, step by step: write each part, check the whole, and put it in place."""

import logging
from functools import partial
from pathlib import Path

from smallsample.pipeline.workers import run_all
from smallsample.project.cache import files_under
from smallsample.project.posts import PLAYERS
from smallsample.publish.assets import asset_part
from smallsample.publish.downloads import download_part
from smallsample.publish.edition import Edition
from smallsample.publish.entrance import entrance_part
from smallsample.publish.frame import Frame
from smallsample.publish.leaderboards import leaderboard_part
from smallsample.publish.links import check_links
from smallsample.publish.pages import page_part
from smallsample.publish.player_data import player_data_part
from smallsample.publish.player_pages import player_part
from smallsample.publish.post_text import PostText
from smallsample.publish.project import Project
from smallsample.publish.quarto import render_documents
from smallsample.publish.share_image import share_image_part
from smallsample.publish.swap import swap_in

log = logging.getLogger(__name__)

# No post can have this name.
FRAME = PLAYERS


def publish(project: Project) -> None:
    log.info("Writing pages: %s", ", ".join(project.options.languages))
    jobs = [partial(_language_parts, project, code) for code in project.options.languages]
    jobs += [partial(_shared_parts, project), partial(_download_parts, project)]
    parts = [part for done in run_all(jobs) for part in done]
    files = {name: path for part in parts for name, path in files_under(part / "files")}
    check_links(parts, files)
    swap_in(project.site, files)


def _language_parts(project: Project, language: str) -> list[Path]:
    edition = Edition(project, language)
    posts = [PostText(edition, post) for post in project.posts]
    documents = {post.slug: post.markdown for post in posts} | {FRAME: "\n"}
    rendered = render_documents(project, language, documents)
    frame = Frame(rendered.pop(FRAME))
    return [
        player_part(edition, frame, posts),
        leaderboard_part(edition, frame),
        page_part(edition, frame, posts, rendered),
        share_image_part(edition, posts),
    ]


def _shared_parts(project: Project) -> list[Path]:
    return [asset_part(project), player_data_part(project), entrance_part(project)]


def _download_parts(project: Project) -> list[Path]:
    return [download_part(project, name) for name in project.exports]
