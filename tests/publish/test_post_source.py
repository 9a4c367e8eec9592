import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import Environment, StrictUndefined, UndefinedError

from smallsample.errors import SmallSampleError
from smallsample.publish.posts.source import as_template, line_in_prose

JINJA = Environment(
    *("<%", "%>", "<<", ">>", "<#", "#>"), undefined=StrictUndefined, keep_trailing_newline=True
)
SIGNS = [
    "<<",
    ">>",
    "<",
    ">",
    "<%",
    "%>",
    "<#",
    "#>",
    "[[a|b]]",
    " ",
    "x",
    "3",
    "t",
    "|",
    "{{",
    "-",
]


def filled(text):
    template = JINJA.from_string(as_template(text, "en.qmd", "feminine"))
    return template.render(summary={"seed": 7}, t=str, as_code=str)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    code=st.lists(st.sampled_from(SIGNS), min_size=1).map("".join),
    around=st.sampled_from(
        ["a `@` b", "``@ ` @``", "```c\n@\n\n@\n```", "> ~~~\n> @\n> ~~~", "a\n\n    @\n"]
    ),
)
def test_any_code_stays_as_typed(code, around):
    text = around.replace("@", code)
    assert filled(f"{text}\n\n<< summary.seed >> [[he|she]]") == f"{text}\n\n7 she"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("`seed = << summary.seed >> << 1`", "`seed = 7 << 1`"),
        ("```\n<% for n in [1, 2] %><< n >> <% endfor %>\n```", "```\n1 2 \n```"),
        ('`1 << "<<" >> 3`', "`1 << 3`"),
        ("`<% raw %><< summary.seed >><% endraw %>`", "`<< summary.seed >>`"),
        ("<% raw %>\n```\n1 << 3\n```\n<% endraw %>", "\n```\n1 << 3\n```\n"),
        ('<< "`" >> [[he|she]] << "`" >>', "` she `"),
        ("\\` [[he|she]] \\`", "\\` she \\`"),
        ("a ` b\n\n[[he|she]] ` c", "a ` b\n\nshe ` c"),
        ("- item\n\n    [[he|she]] `[[a|b]]`\n", "- item\n\n    she `[[a|b]]`\n"),
        ("<% if true %>\n\n    [[he|she]]\n<% endif %>", "\n\n    she\n"),
        ("````\n```{python}\n```\n````", "````\n```{python}\n```\n````"),
        ("```{mermaid}\nA[[x|y]]\n```", "```{mermaid}\nA[[x|y]]\n```"),
        ("<#\n```{python}\n```\n#>", ""),
    ],
)
def test_tags_and_code_side_by_side(text, result):
    assert filled(text) == result


def test_a_misspelt_export_in_code_is_still_an_error():
    with pytest.raises(UndefinedError, match="sede"):
        filled("`<< summary.sede >>`")


@pytest.mark.parametrize(
    "cell", ["```{python}\n1\n```", "```{r setup, echo=FALSE}\n1\n```", "It is `{python} 1`."]
)
def test_a_cell_is_refused_at_its_line(cell):
    with pytest.raises(SmallSampleError, match=r"en\.qmd, line 3: .* analysis/studies/"):
        filled(f"Text.\n\n{cell}")


def test_a_line_is_not_looked_for_in_code():
    assert line_in_prose("`@key`\n\n```\n@key\n```\n\nSee @key.", "@key") == 7
