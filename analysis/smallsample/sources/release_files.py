"""Reading a season's downloads. Trouble in one that is optional costs only what it gives."""

import dataclasses
import logging
from pathlib import Path

import polars as pl

from smallsample.basketball.shots import FIELD_GOALS
from smallsample.errors import SmallSampleError
from smallsample.sources.layouts import read_file
from smallsample.sources.options import Options
from smallsample.sources.release import WITHOUT, Downloaded, NotPublishedError
from smallsample.sources.report import Omissions
from smallsample.sources.rows import Rows, among

log = logging.getLogger(__name__)

# Without a pair of these a file would still be read, as holding less.
_COLUMNS = {
    "box_scores": "game_id person_id first_name family_name team_tricode minutes "
    "three_pointers_made three_pointers_attempted free_throws_made free_throws_attempted",
    "schedule": "game_id game_date",
    "play_by_play": "game_id period clock person_id action_type sub_type description",
    "rosters": "player_id player exp",
}


def read_season(download: Downloaded, omissions: Omissions) -> list[Rows]:
    """The games that both box scores and schedule have. Either may be a day ahead."""
    options = Options(season=download.season, skip_unknown_throws=True)

    def read(asset: str, options: Options = options) -> Rows:
        _check(download.files[asset], asset)
        (rows,) = read_file(download.files[asset], options, omissions)
        return rows

    schedule = read("schedule")
    main = "box_scores" if "box_scores" in download.files else "play_by_play"
    try:
        counts = read(main)
    except SmallSampleError as error:
        # Nobody here can correct the publisher's row, and the play-by-play has the twos too.
        counts = read(main, dataclasses.replace(options, columns={FIELD_GOALS.made: ""}))
        cause = str(error).partition(". ")[0]
        log.warning("%s. Going on with the twos of the play-by-play.", cause)
    counts = _games_in(counts, schedule.schedule, "the schedule")
    if not counts.games:
        raise NotPublishedError(f"{download.season} has no regular-season games yet.")
    tables = [counts, schedule]
    for asset in ("play_by_play", "rosters"):
        if asset in download.files and asset != main:
            try:
                rows = read(asset)
                tables.append(_games_in(rows, counts.games.distinct("game_id"), "the box scores"))
            except SmallSampleError as error:
                log.warning("%s %s", error, WITHOUT[asset])
    return tables


def _check(path: Path, asset: str) -> None:
    try:
        table = pl.scan_parquet(path, glob=False)
        present, rows = table.collect_schema(), table.select(pl.len()).collect().item()
    except pl.exceptions.PolarsError as error:
        raise SmallSampleError(f"{path} is damaged. Delete it and fetch again.") from error
    if not rows:
        raise NotPublishedError(f"{path.name} has no rows yet.")
    if missing := [name for name in _COLUMNS[asset].split() if name not in present]:
        raise SmallSampleError(
            f"{path.name} has no column {', '.join(missing)}: the publisher has changed its "
            "layout. Upgrade smallsample, or import the file with --column."
        )


def _games_in(rows: Rows, other: pl.DataFrame, other_name: str) -> Rows:
    held = among(other["game_id"])
    if waiting := rows.games.filter(~held).distinct("game_id").height:
        log.warning(
            "%s: left %d game(s) for the next fetch, as they are not in %s yet.",
            *(rows.origin, waiting, other_name),
        )
    return dataclasses.replace(rows, games=rows.games.filter(held))
