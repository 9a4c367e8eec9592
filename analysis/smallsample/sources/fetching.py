"""`smallsample fetch`: NBA seasons from SportsDataverse's releases."""

import dataclasses
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import polars as pl
from filelock import FileLock

from smallsample.errors import SmallSampleError
from smallsample.sources.dates import named_season
from smallsample.sources.download import Patience, download
from smallsample.sources.importing import import_rows
from smallsample.sources.layouts import nba, read_file
from smallsample.sources.leagues import admit
from smallsample.sources.rows import Options, Rows
from smallsample.tallies.store import read_manifest

log = logging.getLogger(__name__)

FIRST_YEAR = 1996
PATIENCE = Patience()


@dataclass(frozen=True)
class Asset:
    path: str
    """Its address below the base, with the year in which the season ends."""
    columns: str
    """What it must hold: without a pair of these a file would still be read, as holding less."""


BOX_SCORES = Asset(
    "nba_stats_player_boxscores/player_boxscores_{}.parquet",
    "game_id person_id first_name family_name team_tricode minutes three_pointers_made "
    "three_pointers_attempted free_throws_made free_throws_attempted",
)
SCHEDULE = Asset("nba_stats_schedules/nba_schedule_{}.parquet", "game_id game_date")
PLAY_BY_PLAY = Asset(
    "nba_stats_pbp/nba_play_by_play_{}.parquet",
    "game_id period clock person_id action_type sub_type description",
)
ROSTERS = Asset("nba_stats_rosters/rosters_{}.parquet", "player_id player exp")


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
    years = sorted({_start_year(season) for season in seasons})
    admit(
        read_manifest(data_dir), [Rows("The download", "", nba.league_named("NBA"), nba.IDS)], None
    )
    release = _Release(base_url, data_dir / "sources" / "downloads", patience)
    release.folder.mkdir(parents=True, exist_ok=True)
    with FileLock(release.folder / ".lock"):
        if years:
            tables = [rows for year in years for rows in release.season(year)]
        else:
            tables = release.newest_season(today or date.today())
    import_rows(data_dir, tables, cuts=cuts, replace=replace)


def _start_year(season: str) -> int:
    label = named_season(season)
    if "-" not in label:
        raise SmallSampleError(
            f"{label} could be either of two seasons. "
            f"Write {_label(int(label) - 1)} or {_label(int(label))}."
        )
    if int(label[:4]) < FIRST_YEAR:
        raise SmallSampleError(f"There is no {label} to fetch: the first is {_label(FIRST_YEAR)}.")
    return int(label[:4])


def _label(year: int) -> str:
    return f"{year}-{(year + 1) % 100:02}"


class NotPublishedError(SmallSampleError):
    """The publisher has not built this asset, or has no games in it yet."""


@dataclass(frozen=True)
class _Release:
    base_url: str
    folder: Path
    patience: Patience

    def newest_season(self, today: date) -> list[Rows]:
        year = today.year - (today.month < 10)
        try:
            return self.season(year)
        except NotPublishedError as error:
            log.warning("%s Fetching %s instead.", error, _label(year - 1))
            return self.season(year - 1)

    def season(self, year: int) -> list[Rows]:
        """The games that both box scores and schedule have. Either may be a day ahead."""
        box, schedule = self._read(BOX_SCORES, year), self._read(SCHEDULE, year)
        tables = [_games_in(box, schedule.schedule, "the schedule"), schedule]
        if tables[0].lines.is_empty():
            raise NotPublishedError(f"{_label(year)} has no regular-season games yet.")
        try:
            throws = self._read(PLAY_BY_PLAY, year)
            tables.append(_games_in(throws, tables[0].lines, "the box scores"))
        except NotPublishedError as error:
            log.warning("%s Going on without the order of free throws.", error)
        try:
            tables.append(self._read(ROSTERS, year))
        except SmallSampleError as error:
            log.warning("%s Going on without new players' heights and positions.", error)
        return tables

    def _read(self, asset: Asset, year: int) -> Rows:
        url = f"{self.base_url}/{asset.path.format(year + 1)}"
        path = self.folder / url.rpartition("/")[2]
        if not download(url, path, self.patience):
            raise NotPublishedError(
                f"{_label(year)} is not published yet: {url} was not found (404)."
            )
        present = pl.read_parquet_schema(path)
        if missing := [name for name in asset.columns.split() if name not in present]:
            raise SmallSampleError(
                f"{path.name} has no column {', '.join(missing)}: the publisher has changed its "
                "layout. Upgrade smallsample, or rename the column and import the file."
            )
        (rows,) = read_file(path, Options(season=_label(year)))
        return rows


def _games_in(rows: Rows, other: pl.DataFrame, other_name: str) -> Rows:
    held = pl.col("game_id").is_in(other["game_id"].unique().implode())
    if waiting := {*rows.lines.remove(held)["game_id"], *rows.trips.remove(held)["game_id"]}:
        log.warning(
            "%s: left %d game(s) for the next fetch, as they are not in %s yet.",
            *(rows.origin, len(waiting), other_name),
        )
    return dataclasses.replace(rows, lines=rows.lines.filter(held), trips=rows.trips.filter(held))
