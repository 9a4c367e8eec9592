"""A post's markdown, made ready for Jinja: prose agrees in gender, and code stays as typed.

Every line keeps its number, for the sake of errors.
"""

import re
from collections.abc import Iterator

from jinja2 import Environment, TemplateSyntaxError, nodes

from smallsample.basketball.leagues import Gender
from smallsample.errors import SmallSampleError
from smallsample.publish.text.grammar import agree

PIECE = re.compile(
    r"""
    (?P<fenced> ^[ \t>]* (?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+) (?P<info>[^\n]*)
        \n.*? ^[ \t>]* (?P=fence)[`~]* [ \t]*$ )
    | (?P<indented> (?<=\n\n) (?:(?:[ ]{4}|\t) [^\n]* \n*)+ )
    | (?P<comment> <\#.*?\#> )
    | <%-?\s*raw\s*-?%>.*?<%-?\s*endraw\s*-?%> | <%.*?%> | <<.*?>> | \\.
    | (?P<inline> (?<!`)(?P<ticks>`+)(?!`) (?P<code>(?:(?!\n\s*\n).)+?) (?<!`)(?P=ticks)(?!`) )
    | \{\{<\s*include\s+["']?(?P<included>[^\s"']+\.q?md)["']?\s*>\}\}
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# Indented lines after one of these continue it, and are not code.
CONTINUED = re.compile(r"^ {0,3}([-*+:~]\s|\(?[\w#@]+[.)]\s|\[\^|:::|<)", re.MULTILINE)
CELL = re.compile(r"\s*\{(?!mermaid\b|dot\b)([a-zA-Z]\w*)(?:\}|[ ,].*\})")
INLINE_CELL = re.compile(r"\{(python|r|julia|ojs)\}\s")
STATEMENTS = "for|if|elif|else|set|endfor|endif"
TAG_IN_CODE = re.compile(
    rf"""
    <%-?\s*raw\s*-?%>(?s:.*?)<%-?\s*endraw\s*-?%> | <%-?\s*(?:{STATEMENTS})\b.*?%>
    | <<(?P<value>(?:"<<"|'<<'|(?!<<).)+?)>> | (?P<opening><(?=[<%\#]))
    """,
    re.VERBOSE,
)
LESS_THAN = '<< "<" | safe >>'


def as_template(text: str, source: str, gender: Gender | None) -> str:
    written, end = [], 0
    for piece in _pieces(text):
        written.append(agree(text[end : piece.start()], gender))
        end = piece.end()
        if piece["included"]:
            written.append(f'<< include("{piece["included"]}") >>')
        elif piece["fenced"] or piece["inline"] or piece["indented"]:
            _refuse_cell(piece, source)
            written.append(TAG_IN_CODE.sub(_as_typed, piece[0]))
        else:
            written.append(agree(piece[0], gender))
    return "".join([*written, agree(text[end:], gender)])


def line_in_prose(text: str, pattern: str) -> int | None:
    """The first line where a pattern is found outside code and comments."""
    hidden = [
        range(*piece.span())
        for piece in _pieces(text)
        if any(piece[kind] for kind in ("fenced", "inline", "indented", "comment"))
    ]
    starts = (found.start() for found in re.finditer(pattern, text))
    start = next((at for at in starts if not any(at in span for span in hidden)), None)
    return None if start is None else _line(text, start)


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _pieces(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while piece := PIECE.search(text, position):
        before = text[: piece.start()]
        if piece["indented"] and CONTINUED.search(re.split(r"\n\s*\n(?=\S)", before)[-1]):
            position = piece.start() + 1
        else:
            position = piece.end()
            yield piece


def _refuse_cell(piece: re.Match[str], source: str) -> None:
    if cell := CELL.match(piece["info"] or "") or INLINE_CELL.match(piece["code"] or ""):
        raise SmallSampleError(
            f"{source}, line {_line(piece.string, piece.start())}: a text cannot run a "
            f"{{{cell[1]}}} cell. Move the code to a study in analysis/studies/, name it with "
            "`study` in the front matter, and show its exports with << >>: see docs/writing.md. "
            f"To show code without running it, write {cell[1]} without the braces."
        )


def _as_typed(tag: re.Match[str]) -> str:
    """In code, `<< x >>` is a value only if the text has one by that name: `a << b >> c` stays."""
    if tag["opening"]:
        return LESS_THAN
    if not tag["value"]:
        return tag[0]
    typed = re.sub("<(?=[<%#])", LESS_THAN, tag[0])
    try:
        tree = Environment().parse("{{" + tag["value"] + "}}")
    except TemplateSyntaxError:
        return typed
    names = sorted({name.name for name in tree.find_all(nodes.Name)})
    if not names and not tag["value"].strip().startswith(("'", '"')):
        return typed
    called = {getattr(call.node, "name", None) for call in tree.find_all(nodes.Call)}
    tests = ["true", *(f"{name} is defined" for name in names)]
    tests += [f"{name} is not callable" for name in names if name not in called]
    filled = f"<< as_code({tag['value']}) >>"
    return f"<% if {' and '.join(tests)} %>{filled}<% else %>{typed}<% endif %>"
