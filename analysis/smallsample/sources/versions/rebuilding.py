"""Taking the rows of a table's old version out of the tallies.

Only sums are stored, so a period that loses or changes a row is counted again from every table
that has a game in it. Where one of those is not at hand, the period can only gain games.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from smallsample.basketball.shots import SHOTS
from smallsample.errors import SmallSampleError
from smallsample.sources.report import some
from smallsample.sources.rows import NAMED_BY_DATE, Rows
from smallsample.sources.versions.entries import (
    MINUTES,
    TOTALS,
    TOTALS_KEY,
    Comparison,
    day_of,
    only,
)
from smallsample.sources.versions.judging import Revision
from smallsample.tallies.ledger import Entry
from smallsample.tallies.periods import boundary
from smallsample.tallies.store import Stored
from smallsample.tallies.tables import COUNTS, UNDATED_MARK, Counted


@dataclass(frozen=True)
class Plan:
    spans: set[date]
    """The periods to count again, each named by the boundary that closes it."""
    earlier: list[Rows]
    """What the standing tables have in those periods."""
    counted: dict[str, set[str]]
    """For each new table, by `kept_as`, the games outside them that are stored as it has them."""


def plan(stored: Stored, revision: Revision, rows_of: Callable[[Entry], Rows | None]) -> Plan:
    standing, withdrawn, new = (
        [entry for entry in entries if TOTALS not in entry.gives]
        for entries in (revision.standing, revision.withdrawn, [a.entry for a in revision.arrivals])
    )
    span_of = _spans([*standing, *withdrawn, *new], stored.manifest.cuts)
    touched = {span_of[game] for entry in (*withdrawn, *new) for game in entry.games}
    games = pl.concat([stored.regular.games, stored.playoffs.games]).remove(NAMED_BY_DATE)
    of_league = set(games.select(boundary(pl.col("date"), stored.manifest.cuts)).to_series())

    held, missing = [], defaultdict(set)
    for entry in standing:
        part = only(entry, {game for game in entry.games if span_of[game] in touched - of_league})
        if part.games and (table := rows_of(entry)):
            held.append((part, table))
        elif part.games:
            for game in set(part.games) - _covered(part, new):
                missing[span_of[game]].add(entry.name)
    spans = touched - of_league - set(missing)

    counted: dict[str, set[str]] = defaultdict(set)
    for old, goes in (*((entry, True) for entry in withdrawn), *((e, False) for e in standing)):
        fixed = only(old, {game for game in old.games if span_of[game] in touched - spans})
        if not fixed.games:
            continue
        for game in _disturbed(fixed, new, counted, goes):
            if span_of[game] in missing:
                raise _cannot_recount(game, missing[span_of[game]])
            if goes and game not in _covered(fixed, new):
                raise SmallSampleError(
                    f"Rows of {old.name} for {game[:10]} are counted together with the league's "
                    "games, and cannot be taken out again. Restore data/tallies/ from git as it "
                    "was before that table, then import this version."
                )
    earlier = [
        with_games(table, {game for game in part.games if span_of[game] in spans})
        for part, table in held
    ]
    return Plan(spans, earlier, counted)


def with_games(table: Rows, games: Collection[str]) -> Rows:
    return replace(table, games=table.games.filter(pl.col("game_id").is_in(list(games))))


def without_spans(old: Counted, spans: Collection[date], cuts: Sequence[date]) -> Counted:
    """Season totals stay, as their period is only a stand-in."""
    if not spans:
        return old
    inside = boundary(pl.col("period"), cuts).is_in(list(spans))
    inside &= pl.col("season").is_in(old.games["season"].unique().implode())
    games, shots, opponents, trips = (rows.remove(inside) for rows in list(old)[:4])
    return Counted(games, shots, opponents, trips, old.places)


def without_totals(old: Counted, withdrawn: Sequence[Entry], playoffs: bool) -> Counted:
    """The stored totals, less what these tables gave."""
    undated = ~pl.col("season").is_in(old.games["season"].unique().implode())
    shots = old.shots.with_columns(playoffs=playoffs)
    for entry in (entry for entry in withdrawn if TOTALS in entry.gives):
        theirs = undated & TOTALS_KEY.is_in(list(entry.games))
        theirs &= pl.col("player_id").is_in(entry.players)
        given = [SHOTS[name] for name in entry.gives if name not in (TOTALS, MINUTES)]
        columns = [column for shot in given for column in (shot.made, shot.attempts)]
        shots = shots.with_columns(pl.when(~theirs).then(pl.col(columns)))
        shots = shots.remove(theirs & pl.all_horizontal(pl.col(COUNTS).is_null()))
    return replace(old, shots=shots.drop("playoffs"))


def _spans(entries: Sequence[Entry], cuts: Sequence[date]) -> dict[str, date]:
    games = list({game for entry in entries for game in entry.games})
    days = pl.DataFrame({"date": list(map(day_of, games))}, {"date": pl.Date})
    return dict(zip(games, days.select(boundary(pl.col("date"), cuts)).to_series(), strict=True))


def _covered(old: Entry, new: Sequence[Entry]) -> set[str]:
    return {game for entry in new for game in Comparison(old, entry).covered}


def _disturbed(
    old: Entry, new: Sequence[Entry], counted: dict[str, set[str]], goes: bool
) -> list[str]:
    """The stored games that the new tables change. Those that they repeat go into `counted`."""
    repeated, met = set(), set()
    for entry in new:
        if Comparison(old, entry).same_shots:
            marks = entry.games
            same = {g for g, mark in old.games.items() if g in marks and marks[g].rows == mark.rows}
            counted[entry.kept_as] |= same
            repeated |= same
            met |= {_occasion(game) for game in marks.keys() - counted[entry.kept_as]}
    return [g for g in old.games if g not in repeated and (goes or _occasion(g) in met)]


def _occasion(game: str) -> str:
    return game if UNDATED_MARK in game else game[:10]


def _cannot_recount(game: str, names: Collection[str]) -> SmallSampleError:
    return SmallSampleError(
        f"The stored counts of game {game} would change, and they are summed with other games of "
        f"that half-month, from {some(pl.Series(sorted(names)))}, whose rows are not in "
        "data/sources/ here. Import those games together with these files."
    )
