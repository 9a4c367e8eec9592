"""What an import changes, step by step: identify, date, merge, count."""

import dataclasses
import logging
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import Path

import polars as pl

from smallsample.basketball.shots import SHOTS
from smallsample.errors import SmallSampleError
from smallsample.sources import archive
from smallsample.sources.counting.recount import recount
from smallsample.sources.counting.totals import add_totals, split_totals
from smallsample.sources.earlier import match_careers
from smallsample.sources.fingerprints import fingerprints
from smallsample.sources.merging import merge
from smallsample.sources.one_league import admit, refuse_mixed_seasons
from smallsample.sources.people import identify, match_stored_totals, player_list
from smallsample.sources.report import plural
from smallsample.sources.rows import (
    NAMED_BY_DATE,
    PEOPLE,
    SCHEDULE,
    THROWS_TAKEN,
    TOTALS,
    GameRows,
    Rows,
    among,
    conform,
)
from smallsample.sources.schedule import known_games, with_dates_and_seasons
from smallsample.tallies import store
from smallsample.tallies.manifest import FORMAT, MANIFEST
from smallsample.tallies.periods import boundary
from smallsample.tallies.store import Stored
from smallsample.tallies.tables import Counted

log = logging.getLogger(__name__)

PHASES = (False, True)
"""Whether each is the playoffs."""


def updated_files(
    data_dir: Path,
    stored: Stored,
    tables: Sequence[Rows],
    cuts: Sequence[date],
    league: str | None,
    replace: bool,
) -> dict[str, bytes]:
    """The files of the data folder once these tables are in. Later tables win."""
    old_cuts, all_cuts = stored.manifest.cuts, tuple(sorted({*stored.manifest.cuts, *cuts}))
    manifest = dataclasses.replace(admit(stored.manifest, tables, league), cuts=all_cuts)
    known_people, known_schedule = _remembered(data_dir, stored)
    people, tables = identify(manifest, known_people, tables)
    renamed = match_stored_totals(stored.regular.shots, people) if manifest.ids else {}
    games = known_games([known_schedule, stored.regular.games, stored.playoffs.games], tables)
    incoming = with_dates_and_seasons(tables, games, manifest)
    totals = _ranked_totals(tables)

    playoff_games = {*stored.playoffs.games["game_id"]}.union(*(t.playoff_games for t in tables))
    in_playoffs = among(pl.Series("game_id", list(playoff_games), pl.String))
    days = incoming.distinct("season", "date", "game_id").with_columns(playoffs=in_playoffs)
    named = [set(days.filter(playoffs=phase)["season"]) for phase in PHASES]
    named[False] |= set(totals["season"])
    affected = [named[phase] | _reached(stored, phase, days, all_cuts, renamed) for phase in PHASES]
    replaced = named if replace else [set() for _ in PHASES]
    old = [stored.phase(phase).of(affected[phase] - replaced[phase]) for phase in PHASES]
    standing = stored.regular.games.remove(pl.col("season").is_in(list(replaced[False])))
    _refuse_playoffs_counted_as_regular(standing, days)
    kept = [archive.read_counted(data_dir, old[phase], phase, old_cuts) for phase in PHASES]
    merged = merge(GameRows.concat([*(rows.ranked(0) for rows in kept), incoming]), people)

    files: dict[str, bytes] = {}
    counted = []
    for phase in PHASES:
        if not affected[phase]:
            counted.append(stored.phase(phase))
            continue
        rows = merged.filter(in_playoffs == phase)
        dated, old_totals = split_totals(old[phase])
        boxed = pl.concat([dated.games.drop_nulls("box_rows")["game_id"], rows.lines["game_id"]])
        hashed = fingerprints(rows, boxed)
        new = recount(dated, rows, hashed, people, old_cuts=old_cuts, cuts=all_cuts)
        if not phase:
            new = add_totals(
                new, old_totals.with_columns(pl.col("player_id").replace(renamed)), totals
            )
        to_keep = archive.still_counted(rows, hashed, kept[phase], dated.games, new.games)
        files |= store.encode_seasons(new, affected[phase], phase)
        files |= archive.encode_games(to_keep, affected[phase], phase)
        counted.append(stored.phase(phase).of(stored.phase(phase).seasons - affected[phase]) + new)

    regular, playoffs = counted
    refuse_mixed_seasons(regular.seasons | playoffs.seasons, manifest.league)
    manifest = dataclasses.replace(
        manifest, seasons=tuple(sorted(regular.seasons)), playoffs=tuple(sorted(playoffs.seasons))
    )
    players = player_list(people, pl.concat([regular.shots, playoffs.shots]), manifest)
    earlier = match_careers(stored.earlier, players, manifest)
    for phase in PHASES:
        _summarise(counted[phase], named[phase], phase)
    return (
        files
        | store.encode_lists(Stored(manifest, players, earlier))
        | archive.encode("people", people.remove(pl.col("player_id").is_in(list(renamed))))
        | archive.encode("schedule", games.remove(NAMED_BY_DATE))
    )


def _remembered(data_dir: Path, stored: Stored) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The people and games of earlier imports. Deleting the tallies forgets them too."""
    if not (data_dir / MANIFEST).exists():
        return PEOPLE.to_frame(), SCHEDULE.to_frame()
    people = pl.concat([archive.read(data_dir, "people"), conform(stored.players, PEOPLE)])
    return people, archive.read(data_dir, "schedule")


def _ranked_totals(tables: Sequence[Rows]) -> pl.DataFrame:
    totals = [TOTALS.to_frame(), *(table.totals for table in tables)]
    return pl.concat(t.with_columns(rank=pl.lit(n, pl.Int32)) for n, t in enumerate(totals))


def _reached(
    stored: Stored,
    playoffs: bool,
    days: pl.DataFrame,
    cuts: Sequence[date],
    renamed: Collection[str],
) -> set[str]:
    """The stored seasons of a phase that change, though no file names them."""
    old, day = stored.phase(playoffs), pl.col("date")
    if stored.manifest.format < FORMAT:
        return old.seasons
    cut_anew = boundary(day, stored.manifest.cuts) != boundary(day, cuts)
    days = days.filter(playoffs=playoffs)
    games = old.games.filter(cut_anew | among(days["date"]) | among(days["game_id"]))
    shots = old.shots.filter(pl.col("player_id").is_in(list(renamed)))
    return {*games["season"].unique(), *shots["season"].unique()}


def _refuse_playoffs_counted_as_regular(regular: pl.DataFrame, days: pl.DataFrame) -> None:
    playoffs = days.filter("playoffs")
    again = (NAMED_BY_DATE & among(playoffs["date"])) | among(playoffs["game_id"])
    for game in regular.filter(again).iter_rows(named=True):
        raise SmallSampleError(
            f"These files have playoff games on {game['date']}, and a game of that day is stored "
            f"as regular season. Import all of {game['season']} with --replace."
        )


def _summarise(counted: Counted, seasons: Collection[str], playoffs: bool) -> None:
    for season in sorted(set(seasons) & counted.seasons):
        games, shots, _, trips, places = counted.of([season])
        extent = f"{games.height:,} games to {games['date'].max()!s}" if games.height else "totals"
        attempts = ", ".join(
            f"{shots[shot.attempts].sum():,} {plural(shot)}"
            for shot in SHOTS.values()
            if shot.parent is None and shots[shot.attempts].count()
        )
        details = {
            "free throws in order": trips.select(THROWS_TAKEN.dot("trips")).item(),
            "field goals located": places["attempts"].sum(),
        }
        log.info(
            f"{season}{' playoffs now hold' if playoffs else ' now holds'} {extent}: "
            f"{shots['player_id'].n_unique():,} players, {attempts}"
            + "".join(f"; {count:,} {what}" for what, count in details.items() if count)
            + "."
        )
