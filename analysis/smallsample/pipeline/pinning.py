"""Which data each study may read, going by its post's league and date."""

import json
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from smallsample.errors import MissingDataError, SmallSampleError
from smallsample.project.cache import fingerprint
from smallsample.project.posts import Plan
from smallsample.project.site import Site, code_version

if TYPE_CHECKING:
    from smallsample.tallies import Tallies


def known_tallies(site: Site, as_of: date | None) -> "Tallies":
    """All that a build may know."""
    # Imported here because a build that runs no study needs no polars.
    from smallsample.tallies import load_tallies

    tallies = load_tallies(site.data)
    return tallies.until(as_of) if as_of else tallies


def select_data(
    site: Site, studies: list[str], plans: dict[str, Plan], as_of: date | None
) -> dict[str, dict[str, str]]:
    """For each study and post, a digest of the data that it may read, or why it has none."""

    def make(folder: Path) -> None:
        tallies = known_tallies(site, as_of)
        whole = {"digest": tallies.digest()}
        found = dict.fromkeys(studies, whole)
        for slug, plan in plans.items():
            try:
                found[slug] = {"digest": _data_for(plan, tallies).digest()}
            except SmallSampleError as error:
                if not (plan.optional or isinstance(error, MissingDataError)):
                    raise SmallSampleError(f"site/posts/{slug}: {error}") from error
                found[slug] = {"left_out": str(error)}
        (folder / "selections.json").write_text(json.dumps(found))

    pins = {slug: (plan.league, plan.as_of, plan.optional) for slug, plan in plans.items()}
    key = fingerprint(site.tallies, studies, pins, as_of, code_version())
    return json.loads((site.cache.folder("selections", key, make) / "selections.json").read_text())


def _data_for(plan: Plan, tallies: "Tallies") -> "Tallies":
    if plan.league and plan.league.casefold() != tallies.league.name.casefold():
        raise MissingDataError(f"it is about the {plan.league}, and this site's data is not.")
    if plan.as_of is None:
        return tallies
    if plan.as_of > max([*tallies.periods["period"], *tallies.playoffs.periods["period"]]):
        raise MissingDataError(f"it is pinned to {plan.as_of}; the data ends on {tallies.as_of}.")
    tallies.until(plan.as_of)
    return tallies.through_season(plan.as_of)
