"""A post's text with its values filled in: markdown for Quarto, and HTML to put back after."""

import re
from collections.abc import Callable, Iterable, Sequence

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from smallsample.errors import SmallSampleError
from smallsample.inference import thresholds
from smallsample.project.posts import Post
from smallsample.publish.agreement import agree
from smallsample.publish.edition import Edition, Templates
from smallsample.publish.exports import Record, Row
from smallsample.publish.families import players
from smallsample.publish.post_figures import PostFigures
from smallsample.publish.post_table import Column, table_cells

# Letters and digits only, so that Quarto leaves it as it is.
TOKEN = re.compile(r"<p>fragment(\d+)token</p>|fragment(\d+)token")
MARKDOWN_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "\\`*_{}[]<>!#$&~^|@\"'=\n"}
ROOT = "../../../"


class PostText:
    def __init__(self, edition: Edition, post: Post) -> None:
        self.edition, self.post, self.slug = edition, post, post.slug
        self.exports = edition.publication.exports[post.slug]
        text = post.texts[edition.language]
        self.front = text.front
        self.words = edition.catalogue.with_words(text.front.words, text.source)
        self.figures = PostFigures(edition, self.exports, self.words, self._download_url)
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
            code = jinja.compile(agree(text, self.words.gender), filename=source)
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
            "the_league": self.edition.the_league,
            "public": self.edition.publication.public,
            "player": lambda player_id: self._keep(self._link(player_id)),
            "players": self._players,
            "chart": self._kept(self.figures.chart),
            "table": self._table,
            "model_code": self._kept(self.figures.model_code),
            "diagram": self._kept(self.figures.diagram),
            "fit_summary": self._kept(self.figures.fit_summary),
            "has_post": published.__contains__,
            "post_url": lambda slug: f"../{slug}/",
            "page_url": lambda page: f"../../{page}/",
            "download_url": self._download_url,
        }

    def _keep(self, html: str) -> str:
        self._fragments.append(self.restore(html))
        return f"fragment{len(self._fragments) - 1}token"

    def _kept(self, write: Callable[..., str]) -> Callable[..., str]:
        return lambda *given, **named: self._keep(write(*given, **named))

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
