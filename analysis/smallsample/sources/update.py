"""What an import changes, step by step: identify, take in, merge, count."""

import dataclasses
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import Path

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources import archive
from smallsample.sources.changes import report_changes, report_seasons
from smallsample.sources.counting.recount import recount
from smallsample.sources.counting.totals import add_totals, split_totals
from smallsample.sources.earlier import match_careers
from smallsample.sources.fingerprints import fingerprints
from smallsample.sources.intake import PHASES, take_in
from smallsample.sources.merging import merge
from smallsample.sources.one_league import admit, refuse_mixed_seasons
from smallsample.sources.options import Intent
from smallsample.sources.people import (
    identify,
    known_people,
    match_stored_totals,
    player_list,
    respelled,
)
from smallsample.sources.report import Omissions
from smallsample.sources.rows import ISSUED, NAMED_BY_DATE, TOTALS, GameRows, Rows, among
from smallsample.sources.undated import refuse_half_dated
from smallsample.sources.versions.entries import only, totals_key
from smallsample.tallies import store
from smallsample.tallies.ledger import Entry
from smallsample.tallies.manifest import FORMAT
from smallsample.tallies.periods import boundary
from smallsample.tallies.store import Stored
from smallsample.tallies.tables import Counted
from smallsample.tallies.transaction import changed_files


def updated_files(
    data_dir: Path,
    stored: Stored,
    tables: Sequence[Rows],
    *,
    cuts: Sequence[date],
    league: str | None,
    intent: Intent | None,
    omissions: Omissions,
) -> dict[str, bytes]:
    """The files of the data folder once these tables are in. Later tables win."""
    old_cuts, all_cuts = stored.manifest.cuts, tuple(sorted({*stored.manifest.cuts, *cuts}))
    manifest = admit(stored.manifest, tables, league)
    people, tables = identify(manifest, known_people(data_dir, stored), tables)
    matched = match_stored_totals(stored.regular.shots, people) if manifest.ids else {}
    intake = take_in(
        data_dir, dataclasses.replace(stored, manifest=manifest), tables, intent, omissions
    )
    base, tables, people = intake.base, intake.tables, respelled(people, intake.revision)
    incoming = GameRows.concat(
        [GameRows().ranked(0), *(table.games.ranked(n) for n, table in enumerate(tables, 1))]
    )
    totals = _ranked_totals(tables)

    playoff_games = {*base.playoffs.games["game_id"]}.union(*(t.playoff_games for t in tables))
    in_playoffs = among(pl.Series("game_id", list(playoff_games), pl.String))
    days = incoming.distinct("season", "date", "game_id").with_columns(playoffs=in_playoffs)
    _refuse_playoffs_counted_as_regular(base.regular.games, days)
    named = [
        {*days.filter(playoffs=phase)["season"], *totals.filter(playoffs=phase)["season"]}
        for phase in PHASES
    ]
    affected = [
        named[phase]
        | _reached(base, phase, days, all_cuts, matched)
        | _differing(stored.phase(phase), base.phase(phase))
        for phase in PHASES
    ]
    old = [base.phase(phase).of(affected[phase]) for phase in PHASES]
    kept = [archive.read_counted(data_dir, old[phase], phase, intake.renamed) for phase in PHASES]
    merged = merge(GameRows.concat([*(rows.ranked(0) for rows in kept), incoming]), people)

    files, counted = dict(intake.files), []
    for phase in PHASES:
        if not affected[phase]:
            counted.append(base.phase(phase))
            continue
        rows = merged.filter(in_playoffs == phase)
        dated, old_totals = split_totals(old[phase])
        boxed = pl.concat([dated.games.drop_nulls("box_rows")["game_id"], rows.lines["game_id"]])
        hashed = fingerprints(rows, boxed)
        new = recount(dated, rows, hashed, people, old_cuts=old_cuts, cuts=all_cuts)
        refuse_half_dated(new)
        old_totals = old_totals.with_columns(pl.col("player_id").replace(matched))
        new = add_totals(new, old_totals, totals.filter(playoffs=phase), people, phase)
        to_keep = archive.still_counted(rows, hashed, kept[phase], dated.games, new.games)
        files |= store.encode_seasons(new, affected[phase], phase)
        files |= archive.encode_games(to_keep, affected[phase], phase)
        counted.append(base.phase(phase).of(base.phase(phase).seasons - affected[phase]) + new)

    regular, playoffs = counted
    refuse_mixed_seasons(regular.seasons | playoffs.seasons, manifest.league)
    manifest = dataclasses.replace(
        manifest,
        cuts=all_cuts,
        seasons=tuple(sorted(regular.seasons)),
        playoffs=tuple(sorted(playoffs.seasons)),
    )
    players = player_list(people, pl.concat([regular.shots, playoffs.shots]), manifest)
    earlier = match_careers(stored.earlier, players, manifest)
    for phase in PHASES:
        report_seasons(counted[phase], named[phase], phase)
    if tables:
        report_changes([stored.regular, stored.playoffs], counted)
    ledger = _in_order(_in_force(intake.revision.ledger, counted), stored, files, data_dir)
    return (
        files
        | store.encode_lists(Stored(manifest, players, earlier, ledger=ledger))
        | archive.encode("people", people.filter(ISSUED))
        | archive.encode("schedule", intake.schedule.remove(NAMED_BY_DATE))
    )


def _in_force(ledger: Sequence[Entry], phases: Sequence[Counted]) -> list[Entry]:
    """A season counts by its games or by its totals, and the ledger lists only what counts."""
    days = {str(day) for phase in phases for day in phase.games["date"].unique()}
    totals = {
        totals_key(season, playoffs)
        for playoffs in PHASES
        for season in phases[playoffs].seasons - set(phases[playoffs].games["season"].unique())
    }
    entries = (only(e, {g for g in e.games if g in totals or g[:10] in days}) for e in ledger)
    return [entry for entry in entries if entry.games]


def _in_order(
    ledger: Sequence[Entry], stored: Stored, files: dict[str, bytes], data_dir: Path
) -> tuple[Entry, ...]:
    """Importing a table again moves it to the end only if that changes a count."""
    same_tables = sorted(map(repr, ledger)) == sorted(map(repr, stored.ledger))
    if same_tables and not changed_files(
        data_dir, {n: c for n, c in files.items() if n.startswith("tallies/")}
    ):
        return stored.ledger
    return tuple(ledger)


def _ranked_totals(tables: Sequence[Rows]) -> pl.DataFrame:
    totals = [TOTALS.to_frame(), *(table.totals for table in tables)]
    return pl.concat(t.with_columns(rank=pl.lit(n, pl.Int32)) for n, t in enumerate(totals))


def _differing(stored: Counted, base: Counted) -> set[str]:
    """The seasons that something was taken out of, or that were renamed."""
    if base.shots.equals(stored.shots):
        return set()
    return set(pl.concat([stored.shots, base.shots]).unique(keep="none")["season"])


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
    """A league plays no regular season on a playoff day, though a club's other team may."""
    playoffs = days.filter("playoffs")
    of_league = playoffs.remove(pl.col("game_id").str.ends_with(" playoffs"))
    regular = pl.concat(
        [regular.select("date", "game_id"), days.remove("playoffs").select("date", "game_id")]
    )
    label = playoffs["game_id"].str.strip_suffix(" playoffs")
    again = (NAMED_BY_DATE & among(of_league["date"])) | (among(label) & pl.col("stored"))
    regular = regular.with_columns(stored=~among(days["game_id"]))
    for game in regular.filter(again).iter_rows(named=True):
        raise SmallSampleError(
            f"These files have playoff games on {game['date']}, and a game of that day is stored "
            "as regular season. Import the table that it came from again, with a phase column or "
            "with --phase playoffs."
        )
