"""A site holds only what is its owner's, and takes the rest from the package."""

import shutil
from zipfile import ZipFile

import pytest
from tests.support.sites import CHECKOUT, edit, write, write_post

from smallsample.errors import SmallSampleError
from smallsample.pipeline.copying import copy_bundled
from smallsample.pipeline.new import new_site
from smallsample.project import starter
from smallsample.project.cache import file_hashes, files_under
from smallsample.project.posts import read_posts
from smallsample.project.site import Site
from smallsample.publish.families import STUDIES


@pytest.fixture
def site(tmp_path):
    write(tmp_path, "site/_quarto.yml", "smallsample:\n  seed: 1\n")
    return Site(tmp_path / "site")


def posts_of(site):
    return {post.slug: post for post in read_posts(site, ["en", "es"])}


def test_a_new_site_and_its_wheel_take_nothing_of_a_checkout_s_owner(tmp_path, monkeypatch):
    checkout = tmp_path / "checkout"
    for folder in (".github", "setup", "site", "analysis/studies"):
        shutil.copytree(CHECKOUT / folder, checkout / folder)
    shutil.copy(CHECKOUT / ".python-version", checkout)
    write_post(checkout, "secret", "", "draft: true")
    write_post(checkout, "secret-published", "")
    for name in ("analysis/studies/secret.py", "analysis/studies/secret.csv", "site/static/secret"):
        write(checkout, name, "")
    monkeypatch.setattr(starter, "STARTER", checkout)
    new_site(tmp_path / "new", empty=True)

    assert {name.split("/")[0] for name, _ in files_under(tmp_path / "new")} == {"setup"}
    assert not (tmp_path / "new/setup/development.mk").exists()
    for name in (".github", ".python-version"):
        assert file_hashes(tmp_path / "new" / name) == file_hashes(CHECKOUT / name)
    packed = ZipFile(next(tmp_path.glob("new/setup/*.whl"))).namelist()
    assert "smallsample/starter/site/posts/backtest/es.qmd" in packed
    assert not [name for name in packed if "secret" in name]
    write(tmp_path, "new/_quarto.yml", "")
    assert not [slug for slug in posts_of(Site(tmp_path / "new")) if "secret" in slug]


def test_the_starter_lists_every_study_that_a_site_runs(site):
    needed = {*STUDIES, *(post.plan.study for post in posts_of(site).values())}
    assert {f"{name}.py" for name in needed} <= site.files("analysis/studies").keys()


def test_a_setting_leaves_a_bundled_post_out_and_it_can_still_be_repeated(site):
    write(site.root, "site/posts/again/en.qmd", "---\nrepeats: warm-up\n---\n")
    edit(site.root, "_quarto.yml", "seed: 1", "leave-out: [warm-up]")
    posts = posts_of(site)
    assert "warm-up" not in posts and "backtest" in posts
    assert posts["again"].plan.study == "warm_up"
    edit(site.root, "_quarto.yml", "warm-up", "warmup")
    with pytest.raises(SmallSampleError, match=r"`leave-out` names 'warmup'.*warm-up"):
        posts_of(site)


def test_an_own_post_takes_nothing_from_a_bundled_one_of_its_name(site):
    write_post(site.root, "backtest", "Mine.")
    assert posts_of(site)["backtest"].plan.study is None
    (site.posts / "backtest/es.qmd").unlink()
    with pytest.raises(SmallSampleError, match=r"write site/posts/backtest/es\.qmd"):
        posts_of(site)


@pytest.mark.parametrize(
    ("path", "copied"),
    [
        ("templates/about.html", ["templates/about.html"]),
        ("./site//styles/60-prose.css", ["site/styles/60-prose.css"]),
        ("maths.js", ["site/scripts/maths.js"]),
        ("studies/backtest", ["analysis/studies/backtest.py"]),
        ("warm-up/", ["site/posts/warm-up/en.qmd", "site/posts/warm-up/es.qmd"]),
        ("warm-up/en.qmd", ["site/posts/warm-up/en.qmd", "site/posts/warm-up/es.qmd"]),
    ],
)
def test_copy_takes_what_a_path_or_its_end_names(site, path, copied):
    copy_bundled(site, path)
    assert sorted(name for name, _ in files_under(site.root)) == ["_quarto.yml", *copied]
    for name in copied:
        assert (site.root / name).read_bytes() == (CHECKOUT / name).read_bytes()


def test_copy_never_overwrites(site):
    write(site.root, "templates/about.html", "Mine.")
    with pytest.raises(SmallSampleError, match=r"its own templates/about\.html already"):
        copy_bundled(site, "about.html")
    copy_bundled(site, "templates")
    assert (site.root / "templates/about.html").read_text() == "Mine."
    assert (site.root / "templates/page.html").exists()


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("backtest", "any of: analysis/studies/backtest.py, site/posts/backtest"),
        ("abuot.html", "Did you mean templates/about.html"),
        ("templates/../../README.md", "Nothing bundled"),
        ("/templates", "Nothing bundled"),
        ("analysis/smallsample/cli.py", "Nothing bundled"),
        ("", "Nothing bundled"),
    ],
)
def test_copy_explains_a_path_that_it_cannot_take(site, path, said):
    with pytest.raises(SmallSampleError, match=said):
        copy_bundled(site, path)
    assert list(file_hashes(site.root.parent)) == ["site/_quarto.yml"]
