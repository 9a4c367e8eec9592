import itertools
import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest
from tests.sources import made_up
from tests.sources.data_folder import DataFolder

from smallsample.errors import SmallSampleError
from smallsample.tallies import load_tallies
from smallsample.tallies.transaction import locked


@pytest.fixture
def site(tmp_path):
    return DataFolder(tmp_path / "site").add(made_up.season(2023).game_log())


def test_no_tallies(tmp_path):
    for folder in (tmp_path, tmp_path / "absent"):
        with pytest.raises(SmallSampleError, match=r"smallsample import.*smallsample fetch"):
            load_tallies(folder)


def test_a_newer_format_is_neither_read_nor_written(site):
    (site.data / "tallies/manifest.json").write_text('{"format": 3}')
    with pytest.raises(SmallSampleError, match=r"format 3, newer .* Upgrade"):
        load_tallies(site.data)
    assert "format 3" in site.refusal(made_up.season(2024).game_log())


def test_windows_line_ends_from_a_checkout_are_read(site):
    before = site.tallies.digest()
    for path in (site.data / "tallies").rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert site.tallies.digest() == before


def test_a_reader_waits_for_a_writer(site):
    with ThreadPoolExecutor() as pool:
        with locked(site.data):
            reading = pool.submit(load_tallies, site.data)
            assert wait([reading], timeout=0.3).not_done
        assert reading.result().season == "2023-24"


@pytest.mark.slow
def test_an_import_killed_at_any_step_is_all_or_nothing(site, tmp_path, monkeypatch):
    log = site.file(made_up.season(2024).game_log())
    old, outcomes = site.tallies.digest(), []
    for fatal_step in itertools.count():
        copy, steps = DataFolder(tmp_path / str(fatal_step)), itertools.count()
        shutil.copytree(site.data, copy.data)

        def move(source, target, steps=steps, fatal_step=fatal_step):
            if next(steps) == fatal_step:
                raise KeyboardInterrupt
            shutil.move(source, target)

        try:
            with monkeypatch.context() as patch:
                patch.setattr(Path, "rename", move)
                patch.setattr(Path, "replace", move)
                copy.add(log)
            break
        except KeyboardInterrupt:
            outcomes.append((copy.tallies.digest(), copy.add(log).tallies.digest()))
    new = copy.tallies.digest()
    assert len(outcomes) > 5
    assert outcomes == [(old, new)] + [(new, new)] * (len(outcomes) - 1)
