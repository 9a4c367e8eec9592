from types import SimpleNamespace

import pytest
from jinja2 import DictLoader, Environment, StrictUndefined, UndefinedError, pass_context
from markupsafe import Markup

from smallsample.project.site import Site
from smallsample.publish.jinja import Templates, compiled_templates

VALUES = {
    "row": {"name": "<Ana & Bea>", "made": 3, "rate": 0.5, "none": None, "inner": {"a": "'"}},
    "thing": SimpleNamespace(name='"x"', bold=Markup("<b>")),
    "names": ["<a>", "b"],
    "join": lambda *given, **named: f"<{given}{named}>",
}
MACRO = "{% macro m(a, b='<', c=none) %}<i>{{ a }}{{ b }}{{ c is none }}</i>{% endmacro %}"
TEMPLATES = [
    "{{ row.name }} {{ row.made }} {{ row.rate }} {{ row.none }} {{ row.inner.a }} {{ names }}",
    "{{ thing.name }} {{ thing.bold }} {{ row.name ~ thing.bold }} {{ row.get('x', row.name) }}",
    "{{ row.inner.a if row.none is not none else thing.name.upper() }} {{ row.x is defined }}",
    "{{ join() }} {{ join(row.made, names) }} {{ join(*names, class=1, **row.inner) }}",
    MACRO + "{{ m(row.name) }} {{ m(1, 2, 3) }} {{ m(m(row.name), c=1) }} {{ m(*names) }}",
    "{% macro m() %}{{ caller(row.name) }}{% endmacro %}{% call(x) m() %}<{{ x }}{% endcall %}",
    "{% macro m() %}{{ varargs }}{{ kwargs }}{% endmacro %}{{ m(names, a=row.name) }}",
    "{% for name in names if name != row.name %}{{ loop.index }}{{ name }}{% endfor %}",
    "{% set x %}<b>{{ row.name }}{% endset %}{{ x }} {{ x | upper }} {{ names | join(x) }}",
    "{% autoescape false %}{{ row.name }}{% endautoescape %}{{ row.name }}",
]


def both(**options):
    return [kind(undefined=StrictUndefined, **options) for kind in (Templates, Environment)]


@pytest.mark.parametrize("source", TEMPLATES)
@pytest.mark.parametrize(
    "options", [{}, {"autoescape": True}, {"autoescape": True, "finalize": "[{}]".format}]
)
def test_the_output_is_jinja_s(source, options):
    ours, usual = (jinja.from_string(source).render(VALUES) for jinja in both(**options))
    assert ours == usual


@pytest.mark.parametrize("call", ["row.lost", "lost.name", "m()", "m(1, 2, 3, 4)", "m(1, d=2)"])
def test_a_mistake_gets_jinja_s_message(call):
    said = []
    for jinja in both(autoescape=True):
        with pytest.raises((UndefinedError, TypeError)) as caught:
            jinja.from_string(f"{MACRO}{{{{ {call} }}}}").render(VALUES)
        said.append(str(caught.value))
    assert said[0] == said[1]


def test_a_key_comes_before_a_method_of_its_name():
    assert Templates().from_string("{{ row.items }}").render(row={"items": 2}) == "2"


def test_extensions_and_functions_that_ask_for_the_context_work():
    jinja = Templates(extensions=["jinja2.ext.i18n"], autoescape=True)
    jinja.install_null_translations(newstyle=True)
    jinja.globals["who"] = pass_context(lambda context: context["name"])
    source = "{% trans %}For {{ name }}{% endtrans %} {{ who() }}"
    assert jinja.from_string(source).render(name="<a>") == "For &lt;a&gt; &lt;a&gt;"


def test_a_compiled_template_keeps_to_its_language_and_its_source(tmp_path):
    def render(language, source):
        compiled = compiled_templates(Site(tmp_path), language)
        jinja = Templates(loader=DictLoader({"page": source}), bytecode_cache=compiled)
        jinja.filters["spoken"] = lambda number: f"{number} {language}"
        return jinja.get_template("page").render()

    assert [render(code, "{{ 1 | spoken }}") for code in ("en", "es")] == ["1 en", "1 es"]
    assert render("en", "{{ 2 | spoken }}") == "2 en"
