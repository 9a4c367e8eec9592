"""A language's messages: whole sentences with `{name}` or `{name:format}` placeholders.

`{shot:inline}` is that form of a shot's name: for `shot="three"`, the message `shot.three.inline`.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from smallsample.errors import SmallSampleError
from smallsample.project.posts import Post
from smallsample.project.site import Site
from smallsample.project.validation import parse_mapping
from smallsample.publish.formats import Formats

type Message = str | dict[str, str]
"""A sentence, or one for each plural form of `n`."""

# `%{x}` is plotly's, and stays for the browser.
PLACEHOLDER = re.compile(r"(?<!%)\{(\w+)(?::(\w+))?\}")


class Catalogue:
    def __init__(self, language: str, messages: Mapping[str, Message], source: str) -> None:
        self.language, self.messages, self.source = language, messages, source
        self.formats = Formats(language)
        self._plural_form = cache(self.formats.locale.plural_form)

    def with_words(self, words: Mapping[str, Message], source: str) -> "Catalogue":
        return Catalogue(self.language, {**self.messages, **words}, f"`words` in {source}")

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
                value = self._write(name, style, values[name])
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


@cache
def _parse(message: str, as_html: bool) -> tuple[str, list[tuple[str, str | None, str]]]:
    first, *rest = PLACEHOLDER.split(str(escape(message)) if as_html else message)
    return first, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def load_catalogue(site: Site, language: str) -> Catalogue:
    """The site's own messages, laid over the package's."""
    name = _file_name(language)
    paths = [path for path in site.layers(name) if path.is_file()]
    if not paths:
        raise SmallSampleError(f"Missing translation: copy en.yml to {name} and translate it.")
    messages = {key: message for path in paths for key, message in _read(path, name).items()}
    return Catalogue(language, messages, name)


def _file_name(language: str) -> str:
    return f"templates/messages/{language}.yml"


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
    own = [name for name in map(_file_name, languages) if (site.root / name).is_file()]
    _check_alike({name: _read(site.root / name, name) for name in own})
    for post in posts:
        _check_alike({f"`words` in {t.source}": t.front.words for t in post.texts.values()})


def _check_alike(catalogues: Mapping[str, Mapping[str, Message]]) -> None:
    every_key = {key for messages in catalogues.values() for key in messages}
    for source, messages in catalogues.items():
        if missing := sorted(every_key - messages.keys()):
            raise SmallSampleError(f"Missing translation: add {', '.join(missing)} to {source}.")


def _forms(message: object) -> list[Any]:
    return list(message.values()) if isinstance(message, dict) else [message]
