"""Writing one post's page, with the files that it needs."""

import re
from dataclasses import replace

from markupsafe import Markup

from smallsample.publish.edition import Edition
from smallsample.publish.output.parts import Part
from smallsample.publish.posts.frame import Frame, Rendered
from smallsample.publish.posts.quarto import LIBRARIES, QUARTO_FILES
from smallsample.publish.posts.text import ROOT, PostText

SHARED = "assets/quarto/"
# Quarto renders the subtitle, which may hold maths or a citation, and the heading takes it.
SUBTITLE = re.compile(r"<!--subtitle-->(.*?)<!--/subtitle-->", re.DOTALL)
# Three megabytes, which the text should not wait for.
MERMAID = f'src="{LIBRARIES}quarto-diagram/'
ENDING = "<!--ending-->"
NEEDS_STYLES = re.compile(
    r'class="[^"]*\b(callout|panel-tabset|quarto-(layout|figure)|column|columns|grid|references'
    r"|code-(annotat|with-filename|overflow|fold)|number-lines|lightbox|mermaid|theorem|proof)"
    r"|<kbd"
)


def write_post(part: Part, edition: Edition, post: PostText, page: Rendered) -> None:
    path = f"posts/{post.slug}/"
    folder = f"{edition.language}/{path}"
    files = {folder + name: file for name, file in post.post.files.items() if file.suffix != ".qmd"}
    files |= {name.replace(LIBRARIES, SHARED): file for name, file in page.files.items()}
    if has_features := bool(NEEDS_STYLES.search(page.html)):
        styles = edition.publication.site.files(QUARTO_FILES)["features.css"]
        files[f"{SHARED}features.css"] = styles
    for name, file in files.items():
        part.copy(name, file)
        if file.suffix == ".css":
            part.links.scan(name, file.read_bytes())
    post.figures.write(part, folder)

    html = page.html.replace(MERMAID, f"defer {MERMAID}")
    html = post.restore(html.replace(f'="{LIBRARIES}', f'="{ROOT}{SHARED}'))
    ending = edition.render("post_ending.html", post=post, path=path)
    frame = Frame(replace(page, html=SUBTITLE.sub("", html).replace(ENDING, ending)))
    edition.write_page(
        *(part, frame, path, "post.html"),
        post=post,
        written_in=list(post.post.texts),
        subtitle=Markup("".join(SUBTITLE.findall(html))),
        has_maths='class="math ' in html,
        has_features=has_features,
    )


def write_signpost(part: Part, edition: Edition, post: PostText, frame: Frame) -> None:
    """Where a post would be in this language, a page that leads to it in its own."""
    values = {"post": post, "written_in": list(post.post.texts)}
    edition.write_page(part, frame, f"posts/{post.slug}/", "post_elsewhere.html", **values)
