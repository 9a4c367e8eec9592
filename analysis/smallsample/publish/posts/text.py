"""A post's text with its values filled in: markdown for Quarto, and HTML to put back after."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence

import yaml
from babel import Locale
from jinja2 import BytecodeCache, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from smallsample.errors import SmallSampleError
from smallsample.inference import thresholds
from smallsample.project.posts import Post
from smallsample.publish.edition import Edition
from smallsample.publish.exports import Record, Row
from smallsample.publish.families import players
from smallsample.publish.jinja import Templates, compiled_templates
from smallsample.publish.posts.figures import PostFigures
from smallsample.publish.posts.source import as_template
from smallsample.publish.posts.table import Column, table_cells
from smallsample.publish.text.grammar import agree

# Letters and digits only, so that Quarto leaves it as it is.
TOKEN = re.compile(r"<p>fragment(\d+)token</p>|fragment(\d+)token")
MARKDOWN_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "\\`*_{}[]<>!#$&~^|@\"'=\n"}
ROOT = "../../../"


class PostText:
    """A post as an edition has it. One that is not in its language is only listed there."""

    def __init__(self, edition: Edition, post: Post) -> None:
        self.is_foreign = edition.language not in post.texts
        self.language = next(iter(post.texts)) if self.is_foreign else edition.language
        self.edition = Edition(edition.publication, self.language) if self.is_foreign else edition
        self.post, self.slug, self.text = post, post.slug, post.texts[self.language]
        self.exports, self.front = edition.publication.exports[post.slug], self.text.front
        self.words = self.edition.catalogue.with_words(self.front.words, self.text.source)
        self.figures = PostFigures(self.edition, self.exports, self.words, self._download_url)
        self.mentions: dict[str, str | None] = {
            players.FAMILY.path(str(row["player_id"])): self.words.text("note", **row)
            for row in ([] if self.is_foreign else self.exports.notes)
        }
        """The pages that link back to this post, by their path, each with its note if any."""
        self._fragments: list[str] = []
        self.own_title = self._plain(self.front.title)
        self.markdown = "" if self.is_foreign else self._document()
        self.description = self._plain(self.front.description)
        self.language_name = Locale.parse(self.language, sep="-").get_display_name(
            edition.catalogue.formats.locale
        )
        marked = {"title": self.own_title, "language": self.language_name}
        self.title = (
            edition.catalogue.text("post.marked", **marked) if self.is_foreign else self.own_title
        )
        """For lists, where it says so if the post is in another language."""

    @property
    def categories(self) -> list[tuple[str, str]]:
        """Each with a key that is the same in every language, so that a filter carries over."""
        names, keys = self.front.categories, next(iter(self.post.texts.values())).front.categories
        return list(zip(keys if len(keys) == len(names) else names, names, strict=True))

    def restore(self, html: str) -> str:
        """Quarto's HTML with each token replaced by the fragment that it stood for."""
        return TOKEN.sub(lambda token: self._fragments[int(token[1] or token[2])], html)

    def _document(self) -> str:
        headings = self.front.model_dump(include={"subtitle", "abstract"})
        filled = {key: self._markdown(text) for key, text in headings.items() if text}
        filled["title"] = self.own_title.translate(MARKDOWN_SIGNS)
        # Quarto keeps `reference-location` from filters, and site/quarto/before.lua needs it.
        chosen = self.edition.publication.settings.format.get("html", {}) | self.text.options
        margin = {"notes-in-margin": chosen.get("reference-location") == "margin"}
        options = yaml.safe_dump(self.text.options | margin | filled)
        compiled = compiled_templates(self.edition.publication.site, self.language)
        return f"---\n{options}---\n{self._markdown(self.text.body, compiled=compiled)}\n"

    def _markdown(
        self, text: str, source: str | None = None, compiled: BytecodeCache | None = None
    ) -> str:
        source = source or self.text.source
        template = as_template(text, source, self.words.gender)
        return self._render(template, source, as_markdown=True, compiled=compiled)

    def _plain(self, text: str) -> str:
        return self._render(agree(text, self.words.gender), self.text.source, as_markdown=False)

    def _include(self, name: str) -> Markup:
        if (path := self.post.files.get(posixpath.normpath(name))) is None:
            raise SmallSampleError(f"To include {name}, put it in the post's folder as _NAME.qmd.")
        return Markup(self._markdown(path.read_text("utf-8-sig"), f"site/posts/{self.slug}/{name}"))

    def _render(
        self, text: str, source: str, as_markdown: bool, compiled: BytecodeCache | None = None
    ) -> str:
        # Jinja's usual delimiters clash with Quarto's `{#id}` and `{{< >}}`, and with TeX.
        jinja = Templates(
            *("<%", "%>", "<<", ">>", "<#", "#>"),
            undefined=StrictUndefined,
            autoescape=as_markdown,
            finalize=_as_literal_markdown if as_markdown else None,
            loader=FunctionLoader(lambda _: (text, source, None)),
            bytecode_cache=compiled,
        )
        jinja.filters |= self.words.formats.filters
        with self.edition.explaining(source):
            return jinja.get_template(source, globals=self._names()).render()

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
            "as_code": lambda value: self._keep(escape(value)),
            "include": self._include,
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
        html = self.edition.render("blocks/table.html", caption=caption, folded=folded, **cells)
        return self._keep(html)


def _as_literal_markdown(value: object) -> Markup:
    """A value as text that markdown will not interpret. A macro's output is markdown already."""
    if value is None:
        raise SmallSampleError("A value in the text is empty. Pass it through a format filter.")
    return value if isinstance(value, Markup) else Markup(str(value).translate(MARKDOWN_SIGNS))
