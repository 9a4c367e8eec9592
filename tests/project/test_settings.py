import subprocess

import pytest

from smallsample.errors import SmallSampleError
from smallsample.project.address import LOCAL, repository_address
from smallsample.project.settings import load_settings
from smallsample.project.site import Site


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("theme: {mode: sepia}", "smallsample.theme.mode.*'auto', 'light' or 'dark'"),
        ("theme: {acent: x}", "smallsample.theme.acent.*Did you mean `accent`.*mode, accent"),
        ("theme: {accent: blue}", "smallsample.theme.accent.*colour such as"),
        ("langauges: [en]", "Did you mean `languages`"),
        ("languages: [en, klingon]", "smallsample.languages.*such as en, es"),
        ("languages: []", "one or more language codes"),
        ("url: example.org", "smallsample.url.*http or https"),
        ("seed: -1", "smallsample.seed.*greater than or equal to 0"),
        ("title: [", "not valid YAML"),
    ],
)
def test_a_mistake_names_its_key_and_what_is_allowed(tmp_path, setting, said):
    (tmp_path / "_quarto.yml").write_text(f"smallsample:\n  {setting}\n")
    with pytest.raises(SmallSampleError, match=said):
        load_settings(Site.at(tmp_path))


def test_every_setting_is_optional(tmp_path):
    (tmp_path / "_quarto.yml").write_text("")
    assert load_settings(Site.at(tmp_path)).smallsample.languages == ["en", "es"]


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:Fork/shots.git", "https://fork.github.io/shots/"),
        ("https://token@github.com/fork/my.site", "https://fork.github.io/my.site/"),
        ("https://github.com/Fork/fork.github.io.git", "https://fork.github.io/"),
        ("/somewhere/else", LOCAL),
    ],
)
def test_the_address_comes_from_the_repository(tmp_path, monkeypatch, remote, address):
    for name in ("SMALLSAMPLE_URL", "GITHUB_REPOSITORY"):
        monkeypatch.delenv(name, raising=False)
    for command in (["init", "-q"], ["remote", "add", "origin", remote]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    assert repository_address(tmp_path) == address
