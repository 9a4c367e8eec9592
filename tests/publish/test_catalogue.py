import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser
from tests.support.sites import CHECKOUT, write

from smallsample.basketball.shots import SHOTS
from smallsample.errors import SmallSampleError
from smallsample.project.site import Site
from smallsample.publish.text.catalogue import (
    PLACEHOLDER,
    Catalogue,
    check_translations,
    load_catalogue,
)


def say(language, message, **values):
    return Catalogue(language, {"key": message}, "here").text("key", **values)


@pytest.mark.parametrize(
    ("style", "value", "english", "spanish"),
    [
        ("pct", 0.395, "39.5%", "39,5\xa0%"),
        ("pct", 5 / 16, "31.3%", "31,3\xa0%"),
        ("pct", 0.5005, "50.1%", "50,1\xa0%"),
        ("signed_points", -0.0125, "−1.3", "−1,3"),
        ("pct", None, "–", "–"),
        ("pct", float("nan"), "–", "–"),
        ("signed_points", -0.052, "−5.2", "−5,2"),
        ("signed_points", -0.0001, "0.0", "0,0"),
        ("signed_points", 0.061, "+6.1", "+6,1"),
        ("chance", 1.0, ">99%", ">99\xa0%"),
        ("chance", 0.004, "<1%", "<1\xa0%"),
        ("int", 596657, "596,657", "596.657"),
        ("day", "2026-04-12", "April 12, 2026", "12 de abril de 2026"),
    ],
)
def test_formats(style, value, english, spanish):
    assert [say(code, f"{{x:{style}}}", x=value) for code in ("en", "es")] == [english, spanish]


def test_plural_forms_follow_the_language():
    forms = {"one": "one", "other": "other"}
    assert [say("es", forms, n=n) for n in (0, 1, 2)] == ["other", "one", "other"]
    assert say("fr", forms, n=0) == "one"


@settings(derandomize=True, max_examples=200, database=None)
@given(st.text("<>&\"'{}%: abx/", min_size=1))
def test_any_value_stays_text(name):
    catalogue = Catalogue("en", {"key": "<{name}> & {link}"}, "here")
    html = catalogue.html("key", name=name, link=Markup("<a>b</a>"))
    paragraph = LexborHTMLParser(f"<p>{html}</p>").css_first("p")
    assert paragraph.text() == f"<{name}> & b"
    assert [child.tag for child in paragraph.iter()] == ["a"]


def test_an_unknown_placeholder_is_named():
    with pytest.raises(SmallSampleError, match=r"`key` \(here\) uses 'nombre'"):
        say("es", "{nombre}", name="x")


def test_a_sentence_takes_a_form_of_a_shot_s_name():
    messages = {"key": "Good at {shot:inline} ({shot})", "shot.hook.inline": "<hooks>"}
    catalogue = Catalogue("en", messages, "here")
    assert catalogue.html("key", shot="hook") == "Good at &lt;hooks&gt; (hook)"
    with pytest.raises(SmallSampleError, match=r"add `shot\.dunk\.inline` to here"):
        catalogue.text("key", shot="dunk")


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_shot_has_its_words(language):
    keys = load_catalogue(Site(CHECKOUT), language).messages.keys()
    forms = ["", ".inline", ".singular", ".skill"]
    assert {f"shot.{shot}{form}" for shot in SHOTS for form in forms} <= keys


def test_the_two_catalogues_state_the_same_values():
    def placeholders(text):
        """Each language chooses its own form of a shot's name."""
        return {(name, name != "shot" and style) for name, style in PLACEHOLDER.findall(str(text))}

    def fields(language):
        messages = load_catalogue(Site(CHECKOUT), language).messages
        return {key: placeholders(text) for key, text in messages.items()}

    assert fields("en") == fields("es")


def test_a_site_keeps_only_the_messages_that_it_changes_in_every_language(tmp_path):
    site = Site(tmp_path)
    write(tmp_path, "templates/messages/en.yml", 'nav.about: "Us"')
    write(tmp_path, "templates/messages/es.yml", 'nav.about: "El club"')
    check_translations(site, [], ["en", "es"])
    spanish = load_catalogue(site, "es")
    assert (spanish.text("nav.about"), spanish.text("shot.three")) == ("El club", "Triples")

    write(tmp_path, "templates/messages/en.yml", 'nav.about: "Us"\nshot.three: "Treys"')
    with pytest.raises(SmallSampleError, match=r"add shot\.three to templates/messages/es\.yml"):
        check_translations(site, [], ["en", "es"])
