"""A language's messages: whole sentences with `{name}` or `{name:format}` placeholders.

`{shot:inline}` is that form of a shot's name: for `shot="three"`, the message `shot.three.inline`.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from smallsample.basketball.leagues import Gender
from smallsample.errors import SmallSampleError
from smallsample.project.posts import Post
from smallsample.project.site import Site
from smallsample.project.validation import parse_mapping
from smallsample.publish.agreement import agree
from smallsample.publish.formats import Formats

type Message = str | dict[str, str]
"""A sentence, or one for each plural form of `n`."""

MESSAGES = "templates/messages"
# `%{x}` is plotly's, and stays for the browser.
PLACEHOLDER = re.compile(r"(?<!%)\{(\w+)(?::(\w+))?\}")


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

    def with_words(self, words: Mapping[str, Message], source: str) -> "Catalogue":
        messages = {**self.messages, **words}
        return Catalogue(self.language, messages, f"`words` in {source}", self.gender, self.terms)

    def text(self, key: str, /, **values: Any) -> str:
        return self._fill(key, values, as_html=False)

    def html(self, key: str, /, **values: Any) -> Markup:
        """The message as HTML: everything is escaped except values that are already markup."""
        return Markup(self._fill(key, values, as_html=True))

    def _fill(self, key: str, values: Mapping[str, Any], *, as_html: bool) -> str:
        if key not in self.messages:
            raise SmallSampleError(f"Missing translation: add `{key}` to {self.source}.")
        message = self.messages[key]
        try:
            if isinstance(message, dict):
                message = message.get(self._plural_form(values["n"]), message["other"])
            text, fields = _parse(message, as_html)
            for name, style, following in fields:
                value = self._write(
                    name, style, values[name] if name in values else self.terms[name]
                )
                text += (str(escape(value)) if as_html else value) + following
        except KeyError as error:
            raise SmallSampleError(
                f"The message `{key}` ({self.source}) uses {error}, which is not defined there."
            ) from error
        return text

    def _write(self, name: str, style: str | None, value: object) -> str:
        if isinstance(value, Markup):
            return value
        if name == "shot" and style and style not in self.formats.named:
            return self.text(f"shot.{value}.{style}")
        return self.formats.named[style or "text"](value)


def _agreeing(message: Message, gender: Gender | None) -> Message:
    if isinstance(message, str):
        return agree(message, gender)
    return {form: agree(text, gender) for form, text in message.items()}


@cache
def _parse(message: str, as_html: bool) -> tuple[str, list[tuple[str, str | None, str]]]:
    first, *rest = PLACEHOLDER.split(str(escape(message)) if as_html else message)
    return first, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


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
    return {key: text for path, name in named.items() for key, text in _read(path, name).items()}


def _read(path: Path, name: str) -> dict[str, Message]:
    messages = parse_mapping(path.read_text("utf-8-sig"), name)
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
