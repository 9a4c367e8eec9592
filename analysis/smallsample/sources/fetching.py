"""`smallsample fetch`: a league's seasons from SportsDataverse's releases."""

import json
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from pathlib import Path

import httpx
from filelock import FileLock

from smallsample.basketball.leagues import LEAGUES, NBA, League, league_named
from smallsample.errors import SmallSampleError
from smallsample.project.cache import fingerprint
from smallsample.project.site import code_version
from smallsample.sources.download import Patience
from smallsample.sources.options import OWN_SITE
from smallsample.sources.release import Downloaded, NotPublishedError, Release
from smallsample.tallies.manifest import Manifest, read_manifest

log = logging.getLogger(__name__)

PATIENCE = Patience()
_AT_ONCE = 4


def fetch_seasons(
    data_dir: Path,
    seasons: Sequence[str],
    *,
    base_url: str,
    league: str | None = None,
    cuts: Sequence[date] = (),
    replace: bool = False,
    patience: Patience = PATIENCE,
    today: date | None = None,
) -> None:
    """Download seasons, or else the newest, and import all that changed or nothing."""
    manifest, folder = read_manifest(data_dir), data_dir / "sources" / "downloads"
    with httpx.Client() as client:
        release = Release(_league(manifest, league), base_url, folder, client, patience)
        years = sorted({release.start_year(season) for season in seasons})
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            fetch = _Fetch(data_dir, release, cuts, replace, set(cuts) <= set(manifest.cuts))
            if years:
                fetch.seasons(years)
                return
            year = release.newest_year(today or date.today())
            try:
                fetch.seasons([year])
            except NotPublishedError as error:
                log.warning("%s Fetching %s instead.", error, release.label(year - 1))
                fetch.seasons([year - 1])


def _league(manifest: Manifest, setting: str | None) -> League:
    """The tallies' league, or else the setting's, or else the NBA."""
    league = league_named(manifest.league or setting or NBA.name)
    if setting and league_named(setting).name != league.name:
        raise SmallSampleError(
            f"The league setting is {setting}, and the tallies are {league.name}. {OWN_SITE}"
        )
    if not league.release_files:
        known = " and ".join(f"the {row.name}" for row in LEAGUES if row.release_files)
        raise SmallSampleError(f"Only {known} can be fetched, not {league.name}. Import its files.")
    if manifest.ids not in ("", "nba"):
        raise SmallSampleError(
            f"The download knows players by other ids than this site. {OWN_SITE}"
        )
    return league


class _Fetch:
    """Remembers which downloads the tallies hold, for as long as nothing else changes those."""

    def __init__(
        self, data_dir: Path, release: Release, cuts: Sequence[date], replace: bool, is_cut: bool
    ) -> None:
        self._data_dir, self._release, self._cuts, self._replace = data_dir, release, cuts, replace
        self._note = release.folder / "counted.json"
        self._counted: dict[str, str] = {}
        with suppress(OSError, ValueError):
            if is_cut and not replace:
                self._counted = json.loads(self._note.read_bytes()).get(self._state(), {})

    def seasons(self, years: Sequence[int]) -> None:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            downloads = list(pool.map(self._release.season, years))
        changed = [one for one in downloads if self._counted.get(one.season) != one.digest]
        if not changed:
            log.info("Nothing new was published. The tallies are unchanged.")
            return
        self._count(changed)
        self._counted |= {one.season: one.digest for one in changed}
        self._note.write_text(json.dumps({self._state(): self._counted}))

    def _count(self, downloads: Sequence[Downloaded]) -> None:
        # Here, so that a fetch with nothing new does not wait for them.
        from smallsample.sources.importing import import_rows
        from smallsample.sources.release_files import read_season
        from smallsample.sources.report import Omissions

        omissions = Omissions()
        import_rows(
            self._data_dir,
            [table for season in downloads for table in read_season(season, omissions)],
            omissions,
            cuts=self._cuts,
            league=self._release.league.name,
            intent="replace" if self._replace else None,
        )

    def _state(self) -> str:
        return fingerprint(self._data_dir / "tallies", code_version())
