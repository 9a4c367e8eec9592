"""Which data each study may read, going by its post's league and date."""

import json
from datetime import date
from pathlib import Path

from smallsample.errors import MissingDataError, SmallSampleError
from smallsample.profiles.privacy import with_short_names, without_players
from smallsample.project.cache import fingerprint
from smallsample.project.posts import Plan
from smallsample.project.settings import load_settings
from smallsample.project.site import Site, code_version
from smallsample.tallies import Tallies, load_tallies
from smallsample.tallies.season_end import season_is_over


def known_tallies(site: Site, as_of: date | None) -> Tallies:
    """All that a build may know."""
    options = load_settings(site).smallsample
    tallies = without_players(load_tallies(site.data), options.hide)
    tallies = with_short_names(tallies) if options.short_names else tallies
    return tallies.until(as_of) if as_of else tallies


type Selections = dict[str, dict[str, str]]


def select_data(
    site: Site, studies: list[str], plans: dict[str, Plan], as_of: date | None
) -> Selections:
    """For each study and post, a digest of its data and its pinned day, or why it has none."""

    def make(folder: Path) -> None:
        found = _selections(site, studies, plans, as_of)
        (folder / "selections.json").write_text(json.dumps(found))

    pinning = {"league", "other_leagues", "as_of", "optional"}
    pins = {slug: plan.model_dump(include=pinning) for slug, plan in plans.items()}
    privacy = load_settings(site).smallsample.model_dump(include={"hide", "short_names"})
    key = fingerprint(site.tallies, studies, pins, as_of, privacy, code_version())
    return json.loads((site.cache.folder("selections", key, make) / "selections.json").read_text())


def _selections(
    site: Site, studies: list[str], plans: dict[str, Plan], as_of: date | None
) -> Selections:
    tallies = known_tallies(site, as_of)
    found = {name: {"digest": tallies.digest()} for name in studies}
    for slug, plan in plans.items():
        try:
            found[slug] = _selection(plan, tallies)
        except SmallSampleError as error:
            if not (plan.optional or isinstance(error, MissingDataError)):
                raise SmallSampleError(f"site/posts/{slug}: {error}") from error
            found[slug] = {"left_out": str(error)}
    return found


def _selection(plan: Plan, tallies: Tallies) -> dict[str, str]:
    day = _pinned_day(plan, tallies)
    if day is None:
        return {"digest": tallies.digest()}
    tallies.until(day)
    return {"digest": tallies.through_season(day).digest(), "as_of": day.isoformat()}


def _pinned_day(plan: Plan, tallies: Tallies) -> date | None:
    if plan.league and plan.league.casefold() != tallies.league.name.casefold():
        if not plan.other_leagues:
            raise MissingDataError(f"it is about the {plan.league}, and this site's data is not.")
        if tallies.is_one_team:
            raise MissingDataError("it needs a league, and this site is about one team.")
        return plan.as_of and _end_of_last_season(tallies)
    boundaries = [*tallies.periods["period"], *tallies.playoffs.periods["period"]]
    if plan.as_of and plan.as_of > max(boundaries):
        raise MissingDataError(f"it is pinned to {plan.as_of}; the data ends on {tallies.as_of}.")
    return plan.as_of


def _end_of_last_season(tallies: Tallies) -> date:
    """The last game of the latest season that is over, or of the only one."""
    years = tallies.periods["year"].unique()
    if len(years) < 2 or season_is_over(tallies, tallies.as_of):
        return tallies.as_of
    return tallies.before_season(max(years)).as_of
