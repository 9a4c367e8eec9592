"""What set-up refuses and what it installs again. test_package.py runs it for real."""

import importlib.util
import os
import platform
import sys
from pathlib import Path

import pytest
from tests.support.sites import CHECKOUT, write

from smallsample.errors import SmallSampleError
from smallsample.project.settings import load_settings
from smallsample.project.site import Site


def load_bootstrap():
    spec = importlib.util.spec_from_file_location("bootstrap", CHECKOUT / "setup/bootstrap.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize(
    ("system", "machine", "version", "cause"),
    [
        ("linux", "x86_64", (3, 9), "needs Python 3.10 or newer"),
        ("darwin", "x86_64", (3, 13), "Intel Mac: llvmlite"),
        ("win32", "AMD64", (3, 13), "only inside WSL"),
        ("cygwin", "x86_64", (3, 9), "only inside WSL"),
    ],
)
def test_an_unsupported_computer_is_told_why(system, machine, version, cause):
    with pytest.raises(SystemExit, match=cause), pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "version_info", version)
        patch.setattr(platform, "machine", lambda: machine)
        load_bootstrap()


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    """Set up a folder with the installers left out, and say which stages ran."""
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "setup/requirements.txt", "numpy==2")
    write(tmp_path, "setup/smallsample-1.whl", "A wheel")
    (tmp_path / ".venv").mkdir()
    bootstrap = load_bootstrap()

    def run(packages=""):
        ran = []
        bootstrap.listed_packages = lambda: packages
        bootstrap.install_generator = lambda _: ran.append("generator")
        bootstrap.install_packages = lambda _: ran.append("packages")
        bootstrap.install = lambda *_: ran.append("tools")
        bootstrap.main([])
        bootstrap.main(["dev"])
        return ran

    assert run() == ["generator", "packages", "tools"]
    return run


def test_a_checkout_newer_than_the_cached_tools_installs_nothing(set_up):
    for stamp in Path(".venv").iterdir():
        os.utime(stamp, (0, 0))
    assert set_up() == []
    assert Path(".venv/.installed").stat().st_mtime >= Path("setup").stat().st_mtime


def test_only_what_changed_is_installed_again(set_up):
    assert set_up("seaborn\n") == ["packages"]
    Path("setup/requirements-dev.txt").write_text("ruff==1")
    assert set_up("seaborn\n") == ["tools"]
    for name in ("setup/smallsample-1.whl", ".python-version"):
        Path(name).write_text("A newer one")
        assert set_up("seaborn\n") == ["generator", "packages", "tools"]


@pytest.mark.parametrize("entry", ["--no-deps", "", "../folder", "one\\ntwo"])
def test_an_entry_that_names_no_package_is_refused(tmp_path, entry):
    write(tmp_path, "_quarto.yml", f'smallsample:\n  packages: [seaborn>=0.13, "{entry}"]\n')
    with pytest.raises(SmallSampleError, match="Allowed: a package's name"):
        load_settings(Site(tmp_path))
