from datetime import date

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.support.sites import edit, write, write_post

from smallsample.errors import SmallSampleError
from smallsample.project.posts import read_posts
from smallsample.project.site import Site
from smallsample.project.starter import POSTS


def read(folder):
    """The folder's own posts."""
    write(folder, "_quarto.yml", f"smallsample: {{leave-out: {POSTS}}}")
    return {post.slug: post for post in read_posts(Site(folder), ["en", "es"])}


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    title=st.text(st.characters(exclude_categories=["C", "Zl", "Zp"])),
    body=st.lists(st.sampled_from(["---", "a: b", "", "ñ"])).map("\n".join),
    newline=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_any_title_and_body_survive_any_editor(tmp_path_factory, title, body, newline, encoding):
    site = tmp_path_factory.mktemp("site")
    write_post(site, "one", "")
    front = yaml.safe_dump({"title": title}, allow_unicode=True)
    path = site / "site/posts/one/es.qmd"
    path.write_text(f"---\n{front}---\n{body}", encoding, newline=newline)
    text = read(site)["one"].texts["es"]
    assert (text.front.title, text.body.strip()) == (title, body.strip())


def test_a_repeat_takes_the_text_and_replaces_the_keys_it_gives(tmp_path):
    write_post(tmp_path, "first", "Text.", "study: a\nas-of: 2024-01-03\nparameters: {x: 1, y: 2}")
    front = "repeats: first\nas-of: 2025-01-15\nparameters: {y: 3}"
    write(tmp_path, "site/posts/again/en.qmd", f"---\n{front}\n---\n")
    again = read(tmp_path)["again"]
    assert (again.plan.study, again.plan.as_of) == ("a", date(2025, 1, 15))
    assert again.plan.parameters == {"x": 1, "y": 3}
    assert again.texts["es"].body.strip() == "Text."


def test_a_post_cannot_take_the_name_of_a_family_s_downloads(tmp_path):
    write_post(tmp_path, "teams", "")
    write(tmp_path, "_quarto.yml", "")
    with pytest.raises(SmallSampleError, match=r"Rename site/posts/teams.*players, teams"):
        read_posts(Site(tmp_path), ["en", "es"], reserved=["players", "teams"])


def test_a_draft_is_left_out_and_needs_no_translation(tmp_path):
    write(tmp_path, "site/posts/idea/en.qmd", "---\ndraft: true\n---\n<< undefined >>")
    assert read(tmp_path) == {}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("date:", "drafts: true\ndate:", "es.qmd: `drafts` is not a known key.*`draft`"),
        ("2026-05-01", "2026-05-02", "`date` differs"),
        ("2026-05-01", "2026-02-30", "es.qmd is not valid YAML"),
        ("title: one\n", "", "`title` is missing"),
        ("---\ntitle", "title", "must start with front matter"),
        ("date:", "csl: apa.csl\ndate:", "`csl` names apa.csl, which is not in the post's folder"),
        ("date:", "image: ../../x.png\ndate:", "`image` names ../../x.png"),
        ("date:", "format: pdf\ndate:", "`format` names pdf"),
        ("date:", "format: {html: {tocs: true}}\ndate:", "`tocs` is not a known key"),
        ("date:", "languages: [fr]\ndate:", "write site/posts/one/fr.qmd"),
        ("date:", "repeats: nothing\ndate:", "`repeats` names no post"),
    ],
)
def test_a_mistake_in_front_matter_is_named(tmp_path, old, new, said):
    write_post(tmp_path, "one", "")
    edit(tmp_path, "site/posts/one/es.qmd", old, new)
    with pytest.raises(SmallSampleError, match=said):
        read(tmp_path)


def test_a_post_in_one_language_must_say_so(tmp_path):
    write_post(tmp_path, "one", "")
    (tmp_path / "site/posts/one/en.qmd").unlink()
    with pytest.raises(SmallSampleError, match=r"one/en\.qmd, or put `languages: \[es\]`"):
        read(tmp_path)
    edit(tmp_path, "site/posts/one/es.qmd", "date:", "languages: es\ndate:")
    assert list(read(tmp_path)["one"].texts) == ["es"]


def test_a_third_language_is_added_to_a_bundled_post_one_text_at_a_time(tmp_path):
    write(tmp_path, "_quarto.yml", "")
    write(tmp_path, "site/posts/backtest/fr.qmd", "---\ntitle: Essai\n---\n")
    posts = {post.slug: post for post in read_posts(Site(tmp_path), ["en", "fr"])}
    assert list(posts["backtest"].texts) == ["en", "fr"]
    assert list(posts["warm-up"].texts) == ["en"]


def test_quarto_s_keys_are_passed_on_or_reported(tmp_path, caplog):
    write_post(tmp_path, "one", "")
    write(tmp_path, "site/posts/one/mine.bib", "")
    keys = "bibliography: mine.bib\nformat: {html: {toc: false, theme: darkly}}\ndate:"
    edit(tmp_path, "site/posts/one/en.qmd", "date:", keys)
    texts = read(tmp_path)["one"].texts
    assert texts["en"].options == {"bibliography": "mine.bib", "toc": False}
    assert texts["es"].options == {"bibliography": "mine.bib"}
    assert "one/en.qmd: ignoring `theme`" in caplog.text
