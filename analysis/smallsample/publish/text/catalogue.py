"""A language's messages: whole sentences with `{name}` or `{name:format}` placeholders.

`{shot:inline}` is that form of a shot's name: for `shot="three"`, the message `shot.three.inline`.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from smallsample.basketball.leagues import Gender
from smallsample.errors import SmallSampleError
from smallsample.project.posts import Post
from smallsample.project.site import Site
from smallsample.project.validation import parse_mapping
from smallsample.publish.text.formats import Formats, Write
from smallsample.publish.text.grammar import agree

type Message = str | dict[str, str]
"""A sentence, or one for each plural form of `n`."""

MESSAGES = "templates/messages"
# `%{x}` is plotly's, and stays for the browser.
PLACEHOLDER = re.compile(r"(?<!%)\{(\w+)(?::(\w+))?\}")
_escape = lru_cache(maxsize=2**16)(escape)


class Catalogue:
    def __init__(
        self,
        language: str,
        messages: Mapping[str, Message],
        source: str,
        gender: Gender | None = None,
        terms: Mapping[str, object] | None = None,
    ) -> None:
        self.language, self.source, self.gender = language, source, gender
        self.terms = dict(terms or {})
        """Values that any message may use."""
        self.messages = {key: _agreeing(message, gender) for key, message in messages.items()}
        self.formats = Formats(language)
        self._plural_form = cache(self.formats.locale.plural_form)
        self._parsed = cache(self._parse)
        self._fixed = cache(lambda key: Markup(self._fill(key, {}, as_html=True)))

    def with_words(self, words: Mapping[str, Message], source: str) -> Catalogue:
        messages = {**self.messages, **words}
        return Catalogue(self.language, messages, f"`words` in {source}", self.gender, self.terms)

    def text(self, key: str, /, **values: Any) -> str:
        return self._fill(key, values, as_html=False)

    def html(self, key: str, /, **values: Any) -> Markup:
        """The message as HTML: everything is escaped except values that are already markup."""
        return Markup(self._fill(key, values, True)) if values else self._fixed(key)

    def _fill(self, key: str, values: Mapping[str, Any], as_html: bool) -> str:
        message = self.messages.get(key)
        if message is None:
            raise SmallSampleError(f"Missing translation: add `{key}` to {self.source}.")
        try:
            if isinstance(message, dict):
                message = message.get(self._plural_form(values["n"]), message["other"])
            first, fields = self._parsed(message, as_html)
            pieces = [first]
            for name, write, following in fields:
                value = values[name] if name in values else self.terms[name]
                if type(value) is not Markup:
                    value = _escape(write(value)) if as_html else write(value)
                pieces += value, following
        except KeyError as error:
            raise SmallSampleError(
                f"The message `{key}` ({self.source}) uses {error}, which is not defined there."
            ) from error
        return "".join(pieces)

    def _parse(self, message: str, as_html: bool) -> tuple[str, list[tuple[str, Write, str]]]:
        first, *rest = PLACEHOLDER.split(str(escape(message)) if as_html else message)
        fields = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
        return first, [(name, self._writer(name, style), after) for name, style, after in fields]

    def _writer(self, name: str, style: str | None) -> Write:
        if name == "shot" and style and style not in self.formats.named:
            return cache(lambda shot: self.text(f"shot.{shot}.{style}"))
        return self.formats.named[style or "text"]


def _agreeing(message: Message, gender: Gender | None) -> Message:
    if isinstance(message, str):
        return agree(message, gender)
    return {form: agree(text, gender) for form, text in message.items()}


def load_catalogue(site: Site, language: str, gender: Gender | None = None) -> Catalogue:
    """The site's own messages, laid over the package's."""
    layers = [_messages(folder, language) for folder in site.layers(MESSAGES)]
    if not any(layers):
        raise SmallSampleError(
            f"Missing translation: write {_file_name(language)}. `smallsample copy {MESSAGES}` "
            f"gives you each en.yml to translate into a {language}.yml beside it."
        )
    messages = {key: message for layer in layers for key, message in layer.items()}
    return Catalogue(language, messages, _file_name(language), gender)


def _file_name(language: str) -> str:
    return f"{MESSAGES}/{language}.yml"


def _messages(folder: Path, language: str) -> dict[str, Message]:
    """Those of each topic's folder, then those of the file at the top."""
    paths = [*sorted(folder.glob(f"*/{language}.yml")), *folder.glob(f"{language}.yml")]
    named = {path: f"{MESSAGES}/{path.relative_to(folder)}" for path in paths}
    return {
        key: text
        for path, name in named.items()
        for key, text in _read(path.read_bytes(), name).items()
    }


@cache
def _read(content: bytes, name: str) -> dict[str, Message]:
    messages = parse_mapping(content.decode("utf-8-sig"), name)
    for key, message in messages.items():
        if not all(isinstance(form, str) and form for form in _forms(message)):
            raise SmallSampleError(f"Missing translation: `{key}` in {name} must be quoted text.")
    return messages


def check_translations(site: Site, posts: list[Post], languages: list[str]) -> None:
    """Every language must have every message, also those that this data never shows."""
    catalogues = [load_catalogue(site, language) for language in languages]
    _check_alike({catalogue.source: catalogue.messages for catalogue in catalogues})
    # A message changed in one language and forgotten in another would have them say two things.
    own = {_file_name(code): _messages(site.root / MESSAGES, code) for code in languages}
    _check_alike({name: messages for name, messages in own.items() if messages})
    for post in posts:
        _check_alike({f"`words` in {t.source}": t.front.words for t in post.texts.values()})


def _check_alike(catalogues: Mapping[str, Mapping[str, Message]]) -> None:
    every_key = {key for messages in catalogues.values() for key in messages}
    for source, messages in catalogues.items():
        if missing := sorted(every_key - messages.keys()):
            raise SmallSampleError(f"Missing translation: add {', '.join(missing)} to {source}.")


def _forms(message: object) -> list[Any]:
    return list(message.values()) if isinstance(message, dict) else [message]
