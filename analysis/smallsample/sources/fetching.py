"""`smallsample fetch`: NBA seasons from SportsDataverse's releases."""

import dataclasses
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import polars as pl
from filelock import FileLock

from smallsample.basketball.calendar import WINTER, Calendar
from smallsample.basketball.leagues import NBA, Assets, League
from smallsample.basketball.seasons import named_season, season_label, start_year
from smallsample.errors import SmallSampleError
from smallsample.sources.download import Patience, download
from smallsample.sources.importing import import_rows
from smallsample.sources.layouts import nba, read_file
from smallsample.sources.one_league import admit
from smallsample.sources.rows import Options, Rows, among
from smallsample.tallies.manifest import read_manifest

log = logging.getLogger(__name__)

PATIENCE = Patience()

# What each asset must hold: without a pair of these a file would still be read, as holding less.
_BOX_SCORES = (
    "game_id person_id first_name family_name team_tricode minutes three_pointers_made "
    "three_pointers_attempted free_throws_made free_throws_attempted"
)
_SCHEDULE = "game_id game_date"
_PLAY_BY_PLAY = "game_id period clock person_id action_type sub_type description"
_ROSTERS = "player_id player exp"


def fetch_seasons(
    data_dir: Path,
    seasons: Sequence[str],
    *,
    base_url: str,
    cuts: Sequence[date] = (),
    replace: bool = False,
    patience: Patience = PATIENCE,
    today: date | None = None,
) -> None:
    """Download seasons, or else the newest, and import them all or nothing."""
    release = _Release(NBA, base_url, data_dir / "sources" / "downloads", patience)
    years = sorted({release.start_year(season) for season in seasons})
    admit(read_manifest(data_dir), [Rows("The download", "", NBA.name, nba.CREDIT, nba.IDS)], None)
    release.folder.mkdir(parents=True, exist_ok=True)
    with FileLock(release.folder / ".lock"):
        if years:
            tables = [rows for year in years for rows in release.season(year)]
        else:
            tables = release.newest_season(today or date.today())
    import_rows(data_dir, tables, cuts=cuts, replace=replace)


class NotPublishedError(SmallSampleError):
    """The publisher has not built this asset, or has no games in it yet."""


@dataclass(frozen=True)
class _Release:
    league: League
    base_url: str
    folder: Path
    patience: Patience

    @property
    def assets(self) -> Assets:
        if not self.league.assets:
            raise SmallSampleError(f"The {self.league.name} cannot be fetched. Import its files.")
        return self.league.assets

    @property
    def calendar(self) -> Calendar:
        return self.league.calendar or WINTER

    def label(self, year: int) -> str:
        return season_label(year, self.calendar.spans_new_year)

    def start_year(self, season: str) -> int:
        label = named_season(season)
        year, first = start_year(label), self.assets.first_year
        if label != self.label(year):
            raise SmallSampleError(
                f"{label} could be either of two seasons. "
                f"Write {self.label(year - 1)} or {self.label(year)}."
            )
        if year < first:
            raise SmallSampleError(
                f"There is no {label} to fetch: the first is {self.label(first)}."
            )
        return year

    def newest_season(self, today: date) -> list[Rows]:
        year = today.year - (today.month < self.calendar.opens[0])
        try:
            return self.season(year)
        except NotPublishedError as error:
            log.warning("%s Fetching %s instead.", error, self.label(year - 1))
            return self.season(year - 1)

    def season(self, year: int) -> list[Rows]:
        """The games that both box scores and schedule have. Either may be a day ahead."""
        box, schedule = (
            self._read(self.assets.box_scores, _BOX_SCORES, year),
            self._read(self.assets.schedule, _SCHEDULE, year),
        )
        tables = [_games_in(box, schedule.schedule, "the schedule"), schedule]
        if tables[0].games.lines.is_empty():
            raise NotPublishedError(f"{self.label(year)} has no regular-season games yet.")
        try:
            events = self._read(self.assets.play_by_play, _PLAY_BY_PLAY, year)
            tables.append(_games_in(events, tables[0].games.lines, "the box scores"))
        except NotPublishedError as error:
            log.warning("%s Going on without locations or the order of free throws.", error)
        try:
            tables.append(self._read(self.assets.rosters, _ROSTERS, year))
        except SmallSampleError as error:
            log.warning("%s Going on without new players' heights and positions.", error)
        return tables

    def _read(self, asset: str, columns: str, year: int) -> Rows:
        url = f"{self.base_url}/{asset.format(self.calendar.closing(year).year)}"
        path = self.folder / url.rpartition("/")[2]
        if not download(url, path, self.patience):
            raise NotPublishedError(
                f"{self.label(year)} is not published yet: {url} was not found (404)."
            )
        present = pl.read_parquet_schema(path)
        if missing := [name for name in columns.split() if name not in present]:
            raise SmallSampleError(
                f"{path.name} has no column {', '.join(missing)}: the publisher has changed its "
                "layout. Upgrade smallsample, or rename the column and import the file."
            )
        (rows,) = read_file(path, Options(season=self.label(year)))
        return rows


def _games_in(rows: Rows, other: pl.DataFrame, other_name: str) -> Rows:
    held = among(other["game_id"])
    if waiting := rows.games.filter(~held).distinct("game_id").height:
        log.warning(
            "%s: left %d game(s) for the next fetch, as they are not in %s yet.",
            *(rows.origin, waiting, other_name),
        )
    return dataclasses.replace(rows, games=rows.games.filter(held))
