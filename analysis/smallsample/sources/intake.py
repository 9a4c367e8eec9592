"""From tables as they were read to rows that have their player, date, season and phase."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from smallsample.sources import archive
from smallsample.sources.after_the_season import regular_only
from smallsample.sources.options import Intent
from smallsample.sources.report import Omissions
from smallsample.sources.rows import NAMED_BY_DATE, Rows
from smallsample.sources.schedule import known_games, with_dates, with_seasons
from smallsample.sources.second_copies import without_second_copies
from smallsample.sources.undated import place_undated
from smallsample.sources.versions import rebuilding
from smallsample.sources.versions.adoption import adopt
from smallsample.sources.versions.entries import TOTALS, entry_of, label_of, only, totals_key
from smallsample.sources.versions.judging import Arrival, Revision, judge
from smallsample.tallies.ledger import Entry
from smallsample.tallies.manifest import MANIFEST
from smallsample.tallies.store import Stored
from smallsample.tallies.tables import UNDATED, Counted

PHASES = (False, True)
"""Whether each is the playoffs."""


@dataclass(frozen=True)
class Intake:
    tables: list[Rows]
    """To be counted, the later over the earlier."""
    base: Stored
    """What they are counted into: the tallies, less all that these tables take the place of."""
    revision: Revision
    schedule: pl.DataFrame
    renamed: dict[str, str]
    """Stored seasons that have another name now."""
    files: dict[str, bytes]
    """The new tables' rows, to be kept."""


def take_in(
    data_dir: Path,
    stored: Stored,
    tables: Sequence[Rows],
    intent: Intent | None,
    omissions: Omissions,
) -> Intake:
    # Deleting the tallies forgets the schedules of earlier imports too.
    remembered = [archive.read(data_dir, "schedule")] if (data_dir / MANIFEST).exists() else []
    dated = known_games([*remembered, stored.regular.games, stored.playoffs.games], tables)
    tables = place_undated(without_second_copies(stored, tables, omissions), dated)
    entries = list(map(entry_of, tables))
    adopted = list(adopt(data_dir, stored)) if any(entries) else []
    arrivals = [Arrival(table, e) for table, e in zip(tables, entries, strict=True) if e]
    revision = judge([*(entry for entry, _ in adopted), *stored.ledger], arrivals, intent)
    held = {entry.kept_as: table for entry, table in adopted if table}
    held |= {arrival.entry.kept_as: arrival.table for arrival in revision.arrivals}
    counting = {id(arrival.table) for arrival in revision.arrivals}
    numbered = [(t, e) for t, e in zip(tables, entries, strict=True) if not e or id(t) in counting]

    gone = {game for entry in revision.withdrawn for game in entry.games}
    gone -= {game for entry in revision.ledger for game in entry.games}
    staying = [
        stored.phase(phase).games.remove(pl.col("game_id").is_in(list(gone))) for phase in PHASES
    ]
    schedule = known_games([*remembered, *staying], tables)
    tables, renamed = with_seasons(
        [with_dates(table, schedule, omissions) for table, _ in numbered],
        schedule,
        stored.manifest,
        may_rename=_seasons_were_guessed(stored, revision),
    )
    schedule = schedule.with_columns(pl.col("season").replace(renamed))
    base = _with_phases(stored, [_renamed(stored.phase(phase), renamed) for phase in PHASES])
    if intent == "replace":
        base, revision = _without_named_seasons(base, revision, tables)
    revision = _without_games_now_dated(base, revision, tables)

    def rows_of(entry: Entry) -> Rows | None:
        return held.get(entry.kept_as) or archive.read_table(data_dir, entry)

    plan = rebuilding.plan(base, revision, rows_of)
    earlier, _ = with_seasons(
        [with_dates(table, schedule, omissions) for table in plan.earlier],
        schedule,
        stored.manifest,
        may_rename=False,
    )
    tables = [
        rebuilding.with_games(table, entry.games.keys() - plan.counted[entry.kept_as])
        if entry and entry.kept_as in plan.counted
        else table
        for table, (_, entry) in zip(regular_only(base, tables, omissions), numbered, strict=True)
    ]
    phases = (
        rebuilding.without_totals(
            rebuilding.without_spans(base.phase(phase), plan.spans, stored.manifest.cuts),
            revision.withdrawn,
            phase,
        )
        for phase in PHASES
    )
    files = {
        k: v for name, table in held.items() for k, v in archive.encode_table(name, table).items()
    }
    return Intake(
        [*earlier, *tables], _with_phases(base, list(phases)), revision, schedule, renamed, files
    )


def seasons_named(tables: Sequence[Rows], playoffs: bool) -> set[str]:
    """Those of which these tables have games or totals in one phase."""
    seasons: set[str] = set()
    for table in tables:
        games = table.games.distinct("season", "game_id")
        seasons |= {
            *games.filter(table.in_playoffs == playoffs)["season"],
            *table.totals.filter(playoffs=playoffs)["season"],
        }
    return seasons


def _with_phases(stored: Stored, phases: Sequence[Counted]) -> Stored:
    return replace(stored, regular=phases[0], playoffs=phases[1])


def _renamed(counted: Counted, seasons: dict[str, str]) -> Counted:
    if not seasons:
        return counted
    return Counted(*(rows.with_columns(pl.col("season").replace(seasons)) for rows in counted))


def _seasons_were_guessed(stored: Stored, revision: Revision) -> bool:
    games = pl.concat([stored.regular.games, stored.playoffs.games])
    return (
        all(entry.seasons_from_dates for entry in revision.ledger)
        and games.select(NAMED_BY_DATE.all()).item()
        and stored.regular.seasons <= set(games["season"])
    )


def _without_named_seasons(
    stored: Stored, revision: Revision, tables: Sequence[Rows]
) -> tuple[Stored, Revision]:
    phases, gone = [], set[str]()
    for playoffs in PHASES:
        old, named = stored.phase(playoffs), seasons_named(tables, playoffs)
        gone |= {*old.of(named).games["game_id"], *(totals_key(one, playoffs) for one in named)}
        phases.append(old.of(old.seasons - named))
    standing, withdrawn = (
        _less(entries, gone) for entries in (revision.standing, revision.withdrawn)
    )
    return _with_phases(stored, phases), Revision(standing, withdrawn, revision.arrivals)


def _without_games_now_dated(
    stored: Stored, revision: Revision, tables: Sequence[Rows]
) -> Revision:
    undated = pl.concat([stored.regular.games, stored.playoffs.games]).filter(UNDATED)
    if undated.is_empty():
        return revision
    dated = {
        (season, label_of(game))
        for table in tables
        for season, game in table.games.lines.remove(UNDATED)
        .select("season", "game_id")
        .unique()
        .rows()
    }
    gone = {
        g
        for season, g in undated.select("season", "game_id").rows()
        if (season, label_of(g)) in dated
    }
    withdrawn = [only(entry, gone) for entry in revision.standing if TOTALS not in entry.gives]
    return Revision(
        _less(revision.standing, gone), revision.withdrawn + withdrawn, revision.arrivals
    )


def _less(entries: Sequence[Entry], games: set[str]) -> list[Entry]:
    return [rest for entry in entries if (rest := only(entry, entry.games.keys() - games)).games]
