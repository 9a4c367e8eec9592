import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from smallsample.project.cache import KEPT_PER_NAME, Cache, fingerprint


@pytest.fixture
def fetch(tmp_path):
    def make(folder):
        get.made += 1
        time.sleep(0.02)
        (folder / "result").write_text("right")

    def get(key="key"):
        return Cache(tmp_path).folder("name", key, make) / "result"

    get.made = 0
    return get


def test_many_askers_get_one_result_made_once(fetch):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: fetch().read_text(), range(4))) == {"right"}
    assert fetch.made == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda result: result.write_text("wrong"),
        lambda result: result.unlink(),
        lambda result: result.with_name("stray").write_text(""),
        lambda result: result.parent.with_suffix(".seal").write_bytes(b"\xff"),
    ],
)
def test_a_damaged_entry_is_made_again(fetch, damage):
    damage(fetch())
    assert fetch().read_text() == "right"
    assert fetch.made == 2


def test_an_interrupted_entry_is_not_kept(fetch, tmp_path):
    def fail(folder):
        (folder / "result").write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Cache(tmp_path).folder("name", "key", fail)
    assert fetch().read_text() == "right"


def test_only_the_latest_used_entries_stay(fetch):
    results = [fetch(f"key{number}") for number in range(KEPT_PER_NAME + 1)]
    assert [result.exists() for result in results] == [False] + [True] * KEPT_PER_NAME


def test_forgetting_spares_older_entries(fetch, tmp_path):
    fetch("old")
    moment = time.time()
    time.sleep(0.02)
    fetch("old"), fetch("new")
    cache = Cache(tmp_path)
    cache.forget_since(moment)
    assert (cache.holds("name", "old"), cache.holds("name", "new")) == (True, False)


def test_a_fingerprint_follows_names_and_bytes(tmp_path):
    (tmp_path / "a").write_text("1")
    seen = {fingerprint(tmp_path)}
    (tmp_path / "a").write_text("2")
    seen.add(fingerprint(tmp_path))
    (tmp_path / "a").rename(tmp_path / "b")
    seen.add(fingerprint(tmp_path))
    assert len(seen) == 3
    (tmp_path / "b").touch()
    assert fingerprint(tmp_path) in seen
