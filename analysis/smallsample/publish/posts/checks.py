"""What Quarto lets pass with a warning, or with none, traced to its file and line."""

import logging
import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from smallsample.errors import SmallSampleError
from smallsample.project.posts import Post
from smallsample.publish.posts.source import line_in_prose

log = logging.getLogger(__name__)

WARNING = re.compile(r"^\[?WARN(?:ING)?\]?:? *(?:\(.*?\))?\s*(.+)", re.MULTILINE)
# Pandoc counts the lines of the filled-in text, which are not the file's.
STAGED_LINE = re.compile(r" at line \d+ column \d+")
QUOTED = re.compile(r"""['"`](.+?)['"`]""")


def check_references(post: Post, language: str, html: str) -> None:
    problems = []
    for key, problem in dict(_unresolved(html)).items():
        place = _place(post, language, rf"(?<![\w\\])@\{{?{re.escape(key)}(?![\w-])")
        problems.append(f"{place}: {problem}")
    if problems:
        raise SmallSampleError("\n".join(problems))


def report_warnings(post: Post, language: str, said: str) -> None:
    for warning in dict.fromkeys(WARNING.findall(STAGED_LINE.sub("", said))):
        quoted = QUOTED.search(warning)
        pattern = rf"(?<!\w){re.escape(quoted[1])}(?!\w)" if quoted else "(?!)"
        log.warning("%s: Quarto warns: %s", _place(post, language, pattern), warning)


def _unresolved(html: str) -> Iterator[tuple[str, str]]:
    page = LexborHTMLParser(html)
    for node in page.css("strong"):
        if node.text().startswith("?@"):
            key = node.text()[2:]
            yield key, f"@{key} refers to nothing. Label its target {{#{key}}}, or correct it."
    for node in page.css("span.citation"):
        marked = {strong.text() for strong in node.css("strong")}
        for key in (node.attributes.get("data-cites") or "").split():
            # With no bibliography at all, Pandoc prints the key as it was typed.
            if f"{key}?" in marked or f"@{key}" in node.text().replace("@{", "@"):
                yield (
                    key,
                    f"the citation @{key} is in no `bibliography` of the post. "
                    "Add it there, or write \\@ for a plain at sign.",
                )


def _place(post: Post, language: str, pattern: str) -> str:
    text = post.texts[language]
    bodies = {text.source: text.body} | {
        f"site/posts/{post.slug}/{name}": path.read_text("utf-8-sig")
        for name, path in post.files.items()
        if path.suffix == ".qmd"
    }
    for source, body in bodies.items():
        if line := line_in_prose(body, pattern):
            return f"{source}, line {line}"
    return text.source
