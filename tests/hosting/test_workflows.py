"""What actionlint, which `make lint` runs, cannot know about the two workflows."""

import os
import subprocess
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import yaml
from tests.support.sites import CHECKOUT, write

# The base loader keeps the key `on` from becoming True.
PUBLISH, REFRESH = (
    yaml.load((CHECKOUT / f".github/workflows/{name}.yml").read_text(), yaml.BaseLoader)
    for name in ("publish", "refresh")
)
FETCH = REFRESH["jobs"]["fetch"]


def steps(*workflows):
    return [step for one in workflows for job in one["jobs"].values() for step in job["steps"]]


def test_they_ask_for_little_and_fetch_only_when_told():
    assert PUBLISH["permissions"] == REFRESH["permissions"] == {}
    for job in ("build", "check"):
        assert set(PUBLISH["jobs"][job]["permissions"].values()) == {"read"}
    assert FETCH["if"] == "vars.DAILY_FETCH == 'true'"
    used = [step["uses"] for step in steps(PUBLISH, REFRESH) if "uses" in step]
    assert all(action.startswith("actions/") for action in used)


@pytest.mark.parametrize("month", [1, 7])
def test_the_schedule_is_apart_and_follows_the_publisher_all_year(month):
    assert "schedule" not in PUBLISH["on"]
    minute, hour = map(int, REFRESH["on"]["schedule"][0]["cron"].split()[:2])
    publisher = datetime(2027, month, 1, 10, 15, tzinfo=ZoneInfo("America/New_York"))
    later = datetime(2027, month, 1, hour, minute, tzinfo=UTC) - publisher
    assert timedelta(hours=1) < later < timedelta(hours=3)


def test_both_find_the_same_cached_tools():
    caches = [step.get("with", {}) for step in steps(PUBLISH, REFRESH)]
    saved, restored = (cache for cache in caches if ".venv" in cache.get("path", ""))
    assert saved == restored


def test_every_build_in_a_run_has_the_address_of_the_site():
    builds = [step for step in steps(PUBLISH) if step.get("run", "").startswith("make")]
    assert {step["env"]["SMALLSAMPLE_URL"] for step in builds} == {
        "${{ steps.pages.outputs.base_url }}"
    }


def test_new_tallies_are_pushed_and_then_published_and_old_ones_are_not(tmp_path):
    remote, site, calls = tmp_path / "remote", tmp_path / "site", tmp_path / "calls"
    subprocess.run(["git", "init", "--quiet", "--bare", remote], check=True)
    subprocess.run(["git", "clone", "--quiet", remote, site], check=True)
    newest = f"git -C '{remote}' log -1 --format=%s main"
    write(tmp_path, "bin/gh", f"""#!/bin/sh\necho "$({newest}): $*" >> '{calls}'\n""")
    (tmp_path / "bin/gh").chmod(0o755)
    variables = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "GITHUB_REPOSITORY": "a/b"}
    write(site, "data/tallies/shots.csv", "New")
    for _ in range(2):
        command = ["bash", "-e", "-c", FETCH["steps"][-1]["run"]]
        subprocess.run(command, cwd=site, env=variables, check=True)
    assert calls.read_text().splitlines() == [
        "Update the tallies: workflow run publish.yml --repo a/b --ref main --field test=false"
    ]
    assert "test" in PUBLISH["on"]["workflow_dispatch"]["inputs"]
