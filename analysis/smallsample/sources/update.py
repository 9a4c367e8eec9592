"""What an import changes, step by step: identify, date, merge, count."""

import dataclasses
import logging
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import Path

import polars as pl

from smallsample.sources import archive
from smallsample.sources.leagues import admit, refuse_mixed_seasons
from smallsample.sources.merging import merge, reconcile
from smallsample.sources.people import identify, match_stored_totals, player_list
from smallsample.sources.rows import LINES, PEOPLE, SCHEDULE, TOTALS, TRIPS, Rows, conform
from smallsample.sources.schedule import known_games, seasons_by_day, with_dates
from smallsample.tallies import store
from smallsample.tallies.periods import boundary
from smallsample.tallies.recount import NAMED_BY_DATE, THROWS_TAKEN, recount
from smallsample.tallies.totals import add_totals, split_totals

log = logging.getLogger(__name__)


def updated_files(
    data_dir: Path, tables: Sequence[Rows], cuts: Sequence[date], league: str | None, replace: bool
) -> dict[str, bytes]:
    """The files of the data folder once these tables are in. Later tables win."""
    before = store.read_manifest(data_dir)
    all_cuts = tuple(sorted({*before.cuts, *cuts}))
    manifest = dataclasses.replace(admit(before, tables, league), cuts=all_cuts)
    stored_games = store.read_games(data_dir, before.seasons)
    stored_shots = store.read_shots(data_dir, before.seasons)
    known_people, known_schedule = _remembered(data_dir)

    people, tables = identify(manifest, known_people, tables)
    renamed = match_stored_totals(stored_shots, people) if manifest.ids else {}
    games = known_games([known_schedule, stored_games], tables)
    lines, trips, totals = _incoming(tables, games, manifest)

    days = pl.concat(rows.select("season", "date").unique() for rows in (lines, trips))
    named = {*days["season"], *totals["season"]}
    cut_anew = boundary(pl.col("date"), before.cuts) != boundary(pl.col("date"), all_cuts)
    affected = named | {
        *stored_games.join(days, on="date", how="semi")["season"],
        *stored_games.filter(cut_anew)["season"],
        *stored_shots.filter(pl.col("player_id").is_in(list(renamed)))["season"],
    }
    standing = (affected & set(before.seasons)) - (named if replace else set())
    lines, trips = merge(
        pl.concat([_ranked(archive.read(data_dir, "lines", standing), 0), lines]),
        pl.concat([_ranked(archive.read(data_dir, "trips", standing), 0), trips]),
        people,
    )

    old, old_totals = split_totals(store.read_seasons(data_dir, standing))
    arrived = pl.col("game_id").filter(pl.col("rank") > 0).unique()
    new_games = pl.concat(rows.select(arrived) for rows in (lines, trips)).to_series()
    played = reconcile(lines, trips, new_games, people)
    dated = recount(old, played, trips, new_games, old_cuts=before.cuts, cuts=all_cuts)
    counted = add_totals(
        dated, old_totals.with_columns(pl.col("player_id").replace(renamed)), totals
    )

    shots = pl.concat([stored_shots.remove(pl.col("season").is_in(list(affected))), counted.shots])
    seasons = set(shots["season"].unique())
    refuse_mixed_seasons(seasons, manifest.league.name)
    manifest = dataclasses.replace(manifest, seasons=tuple(sorted(seasons)))
    players = player_list(people, shots, manifest)
    _summarise(counted, named)
    return (
        store.encode(manifest, players, counted, affected)
        | archive.encode("lines", lines, affected)
        | archive.encode("trips", trips, affected)
        | archive.encode("people", people.remove(pl.col("player_id").is_in(list(renamed))))
        | archive.encode("schedule", games.remove(NAMED_BY_DATE))
    )


def _remembered(data_dir: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The people and games of earlier imports. Deleting the tallies forgets them too."""
    if not (data_dir / store.MANIFEST).exists():
        return PEOPLE.to_frame(), SCHEDULE.to_frame()
    listed = conform(store.read_players(data_dir), PEOPLE)
    return pl.concat([archive.read(data_dir, "people"), listed]), archive.read(data_dir, "schedule")


def _incoming(
    tables: Sequence[Rows], games: pl.DataFrame, manifest: store.Manifest
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """All the tables' lines, trips and totals, with dates, seasons and their table's rank."""
    lines, trips, totals = ([_ranked(schema.to_frame(), 0)] for schema in (LINES, TRIPS, TOTALS))
    for rank, table in enumerate(tables, start=1):
        lines.append(_ranked(table.lines, rank))
        trips.append(_ranked(table.trips, rank))
        totals.append(_ranked(table.totals, rank))
    dated = [with_dates(pl.concat(rows), games, tables) for rows in (lines, trips)]
    days = pl.concat(rows.filter(pl.col("season").is_null())["date"] for rows in dated)
    seasons = seasons_by_day(days, games, manifest)
    by_day = pl.col("date").replace_strict(seasons["date"], seasons["season"], default=None)
    all_lines, all_trips = (rows.with_columns(pl.col("season").fill_null(by_day)) for rows in dated)
    return all_lines, all_trips, pl.concat(totals)


def _ranked(rows: pl.DataFrame, rank: int) -> pl.DataFrame:
    return rows.with_columns(rank=pl.lit(rank, pl.Int64))


def _summarise(counted: store.Seasons, seasons: Collection[str]) -> None:
    for season in sorted(set(seasons) & set(counted.shots["season"])):
        games, shots = counted.games.filter(season=season), counted.shots.filter(season=season)
        ordered = counted.trips.filter(season=season).select(THROWS_TAKEN.dot("trips")).item()
        extent = f"{games.height:,} games to {games['date'].max()!s}" if games.height else "totals"
        log.info(
            f"{season} now holds {extent}: {shots['player_id'].n_unique():,} players, "
            f"{shots['three_attempts'].sum():,} threes and {shots['free_throw_attempts'].sum():,} "
            f"free throws, {ordered:,} of them in order."
        )
