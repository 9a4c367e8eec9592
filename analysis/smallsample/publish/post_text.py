"""A post's text with its values filled in: markdown for Quarto, and HTML to put back after."""

import json
import re
from collections.abc import Iterable, Sequence

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from smallsample.errors import SmallSampleError
from smallsample.figures.diagram import diagram_svg
from smallsample.inference import thresholds
from smallsample.project.posts import Post
from smallsample.publish.edition import Edition, Templates
from smallsample.publish.exports import Record, Row
from smallsample.publish.families import players
from smallsample.publish.post_table import Column, table_cells

# Letters and digits only, so that Quarto leaves it as it is.
TOKEN = re.compile(r"<p>fragment(\d+)token</p>|fragment(\d+)token")
MARKDOWN_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "\\`*_{}[]<>!#$&~^|@\"'=\n"}
FIGURE_WORD = re.compile("⟦(.*?)⟧")
ROOT = "../../../"


class PostText:
    def __init__(self, edition: Edition, post: Post) -> None:
        self.edition, self.post, self.slug = edition, post, post.slug
        self.exports = edition.publication.exports[post.slug]
        text = post.texts[edition.language]
        self.front = text.front
        self.words = edition.catalogue.with_words(text.front.words, text.source)
        self.figures: dict[str, Row] = {}
        self.mentions: dict[str, str | None] = {
            players.FAMILY.path(str(row["player_id"])): self.words.text("note", **row)
            for row in self.exports.notes
        }
        """The pages that link back to this post, by their path, each with its note if any."""
        self._fragments: list[str] = []
        self.markdown = self._render(text.body, text.source, as_markdown=True)
        self.title = self._render(text.front.title, text.source)
        self.description = self._render(text.front.description, text.source)

    def restore(self, html: str) -> str:
        """Quarto's HTML with each token replaced by the fragment that it stood for."""
        return TOKEN.sub(lambda token: self._fragments[int(token[1] or token[2])], html)

    def _render(self, text: str, source: str, *, as_markdown: bool = False) -> str:
        # Jinja's usual delimiters clash with Quarto's `{#id}` and `{{< >}}`, and with TeX.
        jinja: Environment = Templates(
            *("<%", "%>", "<<", ">>", "<#", "#>"),
            undefined=StrictUndefined,
            autoescape=as_markdown,
            finalize=_as_literal_markdown if as_markdown else None,
        )
        jinja.filters |= self.words.formats.filters
        with self.edition.explaining(source):
            code = jinja.compile(text, filename=source)
            return jinja.template_class.from_code(
                jinja, code, jinja.make_globals(self._names())
            ).render()

    def _names(self) -> dict[str, object]:
        published = {post.slug for post in self.edition.publication.posts}
        return {
            "summary": Record(self.exports.summary.__getitem__),
            "tables": Record(self.exports.rows),
            **self.exports.data,
            "interval": thresholds.INTERVAL,
            "claim": thresholds.CLAIM,
            "t": self.words.text,
            "player": lambda player_id: self._keep(self._link(player_id)),
            "players": self._players,
            "chart": self._chart,
            "table": self._table,
            "model_code": lambda fit: self._block(
                "model_code", code=_highlighted(self.exports.fit(fit)["code"])
            ),
            "diagram": self._diagram,
            "fit_summary": lambda fit: self._block("fit_summary", fit=self.exports.fit(fit)),
            "has_post": published.__contains__,
            "post_url": lambda slug: f"../{slug}/",
            "page_url": lambda page: f"../../{page}/",
            "download_url": self._download_url,
        }

    def _keep(self, html: str) -> str:
        self._fragments.append(self.restore(html))
        return f"fragment{len(self._fragments) - 1}token"

    def _block(self, template: str, **values: object) -> str:
        return self._keep(self.edition.render(f"blocks/{template}.html", **values))

    def _download_url(self, table: str) -> str:
        return f"{ROOT}downloads/{self.slug}/{table}.csv"

    def _link(self, player_id: object) -> Markup:
        key = str(player_id)
        if key not in self.edition.player_names:
            raise SmallSampleError(f"No player has the id '{key}'.")
        path = players.FAMILY.path(key)
        self.mentions.setdefault(path, None)
        return Markup('<a href="../../{}">{}</a>').format(path, self.edition.player_names[key])

    def _players(self, ids: Iterable[object]) -> str:
        return self._keep(self.words.formats.listed(map(self._link, ids)))

    def _chart(self, name: str, title: str, alt: str) -> str:
        figure = self.exports.figure(name)
        download = self._download_url(figure.pop("table"))

        def translate(word: re.Match[str]) -> str:
            return json.dumps(self.words.text(word[1], interval=thresholds.INTERVAL))[1:-1]

        self.figures[name] = json.loads(
            FIGURE_WORD.sub(translate, json.dumps(figure, ensure_ascii=False))
        )
        height = figure["layout"].get("height", 320)
        return self._block("chart", name=name, title=title, alt=alt, height=height, data=download)

    def _diagram(self, fit: str, alt: str) -> str:
        return self._block(
            "diagram", svg=Markup(diagram_svg(self.exports.fit(fit)["graph"])), alt=alt
        )

    def _table(
        self, rows: Iterable[Row], columns: Sequence[Column], caption: str, folded: bool = False
    ) -> str:
        cells = table_cells(rows, columns, self.words, self._link)
        return self._block("table", caption=caption, folded=folded, **cells)


def _as_literal_markdown(value: object) -> Markup:
    """A value as text that markdown will not interpret. A macro's output is markdown already."""
    if value is None:
        raise SmallSampleError("A value in the text is empty. Pass it through a format filter.")
    return value if isinstance(value, Markup) else Markup(str(value).translate(MARKDOWN_SIGNS))


def _highlighted(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))
