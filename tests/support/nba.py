"""Sites with the bundled data."""

import json
import shutil

from tests.support.sites import (
    BUNDLED_DATA_ENDS,
    CHECKOUT,
    COMMAND,
    copy_from_guide,
    run_apart,
    write,
)

from smallsample.project.starter import POSTS
from smallsample.publish.families import STUDIES
from smallsample.tallies import load_tallies

THREES_AGAIN = """---
repeats: three-point-change
date: 2027-01-02
as-of: 2025-04-13
parameters: {featured: nobody}
---
"""


def build_whole_site(site, command=COMMAND):
    """With each published analysis repeated, and whatever `make` has stored in the checkout."""
    run_apart(site, "new", ".", command=command)
    copy_from_guide(site, "site/posts/rookies-2025-26/")
    write(site, "site/posts/threes-2025/en.qmd", THREES_AGAIN)
    studies = [*STUDIES, *POSTS, "rookies-2025-26", "threes-2025"]
    share(site, "fits", *(f"cache/study-{name}" for name in studies))
    has_grown = str(load_tallies(site / "data").as_of) > BUNDLED_DATA_ENDS
    run_apart(site, "build", *["--as-of", BUNDLED_DATA_ENDS] * has_grown, command=command)


def share(site, *shelves):
    for shelf in shelves:
        for folder in (CHECKOUT / "build" / shelf, (site / "build" / shelf).parent):
            folder.mkdir(parents=True, exist_ok=True)
        (site / "build" / shelf).symlink_to(CHECKOUT / "build" / shelf)


def keep_seasons(site, *seasons):
    tallies = site / "data/tallies"
    for folder in tallies.glob("*/"):
        if folder.name not in seasons:
            shutil.rmtree(folder)
    manifest = json.loads((tallies / "manifest.json").read_text())
    kept = dict.fromkeys(["seasons", "playoffs"], seasons)
    (tallies / "manifest.json").write_text(json.dumps(manifest | kept))
