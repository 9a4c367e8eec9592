"""One league's files in SportsDataverse's releases."""

import logging
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import httpx

from smallsample.basketball.calendar import WINTER, Calendar
from smallsample.basketball.leagues import League, ReleaseFiles
from smallsample.basketball.seasons import named_season, season_label, start_year
from smallsample.errors import SmallSampleError
from smallsample.sources.download import Patience, download

log = logging.getLogger(__name__)

WITHOUT = {
    "box_scores": "Going on with the play-by-play alone, which has no minutes or whole names.",
    "play_by_play": "Going on without locations or the order of free throws.",
    "rosters": "Going on without new players' heights and positions.",
}
"""What it costs to lack each asset that a fetch can do without."""


class NotPublishedError(SmallSampleError):
    """The publisher has not built this asset, or has no games in it yet."""


@dataclass(frozen=True)
class Downloaded:
    season: str
    files: dict[str, Path]
    """By their names in `ReleaseFiles`."""
    digest: str


@dataclass(frozen=True)
class Release:
    league: League
    base_url: str
    folder: Path
    client: httpx.Client
    patience: Patience

    @property
    def release_files(self) -> ReleaseFiles:
        assert self.league.release_files
        return self.league.release_files

    @property
    def calendar(self) -> Calendar:
        return self.league.calendar or WINTER

    def label(self, year: int) -> str:
        return season_label(year, self.calendar.spans_new_year)

    def newest_year(self, today: date) -> int:
        return today.year - (today.month < self.calendar.opens[0])

    def start_year(self, season: str) -> int:
        label = named_season(season)
        year, first = start_year(label), self.release_files.first_year
        if label != self.label(year):
            earlier = year - 1 if self.calendar.spans_new_year else year
            raise SmallSampleError(
                f"{label} could be either of two seasons. "
                f"Write {self.label(earlier)} or {self.label(earlier + 1)}."
            )
        if year < first:
            raise SmallSampleError(
                f"There is no {label} to fetch: the first is {self.label(first)}."
            )
        return year

    def season(self, year: int) -> Downloaded:
        files, hashes = {}, []
        for asset in ("box_scores", "schedule", "play_by_play", "rosters"):
            url = f"{self.base_url}/{getattr(self.release_files, asset)}"
            url = url.replace("{}", str(self.calendar.closing(year).year))
            path = self.folder / url.rpartition("/")[2]
            try:
                if not (digest := download(self.client, url, path, self.patience)):
                    raise NotPublishedError(
                        f"{self.label(year)} is not published yet: {url} was not found (404)."
                    )
            except SmallSampleError as error:
                never_built = (
                    isinstance(error, NotPublishedError)
                    and year < self.release_files.box_scores_since
                )
                needed = {"box_scores": not never_built, "play_by_play": "box_scores" not in files}
                if needed.get(asset, asset not in WITHOUT):
                    raise
                log.warning("%s %s", error, WITHOUT[asset])
                continue
            files[asset] = path
            hashes.append(digest)
        return Downloaded(self.label(year), files, " ".join(hashes))
