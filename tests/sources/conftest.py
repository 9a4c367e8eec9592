import logging

import pytest
from tests.sources import made_up, made_up_shots
from tests.sources.data_folder import DataFolder


@pytest.fixture
def site(tmp_path):
    return DataFolder(tmp_path / "site")


@pytest.fixture
def other(tmp_path):
    return DataFolder(tmp_path / "other")


@pytest.fixture(scope="session")
def season():
    """Two teams, from 22 October to 29 November 2024: three periods."""
    return made_up.season(2024, games=20)


@pytest.fixture(scope="session")
def located(season):
    return made_up_shots.located(season)


@pytest.fixture
def said(caplog, monkeypatch):
    """The messages so far, whether or not the command line has taken over the logger."""
    monkeypatch.setattr(logging.getLogger("smallsample"), "propagate", True)
    caplog.set_level(logging.INFO, "smallsample")
    return caplog
