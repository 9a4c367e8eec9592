"""A table's makes and attempts, for every shot that it has columns for."""

import logging

import polars as pl

from smallsample.basketball.shots import FIELD_GOALS, SHOTS, THREE, TWO, Shot
from smallsample.sources.cells import read_minutes, read_whole_number
from smallsample.sources.report import some
from smallsample.sources.table import Table
from smallsample.tallies.tables import COUNTS

log = logging.getLogger(__name__)

ATTEMPTS = pl.sum_horizontal(shot.attempts for shot in SHOTS.values() if shot.parent is None)
_FIELD_GOAL_CELLS = (FIELD_GOALS.made, FIELD_GOALS.attempts)
_CELLS = (*COUNTS, *_FIELD_GOAL_CELLS)


def has_counts(table: Table) -> bool:
    return any(map(table.has, COUNTS))


def read_counts(table: Table) -> None:
    """Makes, attempts and minutes. A blank pair stays null, and a row of blanks is left out."""
    absent = pl.col(_CELLS).str.contains(r"(?i)^(-|–|—|dnp|nj)$")
    table.rows = table.rows.with_columns(pl.when(~absent).then(pl.col(_CELLS)))
    table.leave_out(pl.all_horizontal(pl.col(COUNTS).is_null()), "did not play")
    for shot in SHOTS.values():
        _read_pair(table, shot)
    if not table.has(TWO.made):
        _twos_from_field_goals(table)
    for shot in SHOTS.values():
        if shot.parent and table.has(shot.attempts):
            parent = SHOTS[shot.parent].attempts
            cause = f"is more than the {{{parent}}} attempts that it is a part of"
            table.refuse(pl.col(shot.attempts) > pl.col(parent), shot.attempts, cause)
    read_minutes(table)


def _read_pair(table: Table, shot: Shot) -> None:
    made, attempts = shot.made, shot.attempts
    if not (table.has(made) or table.has(attempts)):
        _set_unrecorded(table, shot)
        return
    for field in (made, attempts):
        if not table.has(field):
            raise table.missing(field)
        table.refuse_repeated(field)
        read_whole_number(table, field)
    table.set(**{made: pl.col(made).fill_null(pl.when(pl.col(attempts) == 0).then(0))})
    for field, other in ((made, attempts), (attempts, made)):
        lone = pl.col(field).is_null() & pl.col(other).is_not_null()
        table.refuse(lone, field, "is empty, but makes and attempts go together")
    table.refuse(
        pl.col(made) > pl.col(attempts), made, f"is more makes than the {{{attempts}}} attempts"
    )


def _twos_from_field_goals(table: Table) -> None:
    given = [table.headers[field] for field in _FIELD_GOAL_CELLS if table.has(field)]
    if not table.has(*_FIELD_GOAL_CELLS, THREE.made):
        if given:
            log.warning(
                "%s: %s not used. Twos need 2pm and 2pa, or fgm and fga beside the threes.",
                *(table.origin, " and ".join(given)),
            )
        return
    _read_pair(table, FIELD_GOALS)
    longer = [shot for shot in SHOTS.values() if shot.points and table.has(shot.attempts)]
    made, attempts = (
        pl.col(getattr(FIELD_GOALS, count))
        - pl.sum_horizontal((getattr(shot, count) for shot in longer), ignore_nulls=False)
        for count in ("made", "attempts")
    )
    impossible = (made < 0) | (made > attempts)
    rows = table.rows.filter(impossible)["row"]
    # A few such rows are slips. More mean that the columns are something else.
    if 0 < len(rows) <= table.rows.height // 100:
        log.warning(
            "%s: the field goals cannot include the threes in row(s) %s, so those have no twos.",
            *(table.origin, some(rows.cast(pl.String))),
        )
        made, attempts = (pl.when(~impossible).then(count) for count in (made, attempts))
    table.refuse(
        (made < 0) | (made > attempts),
        FIELD_GOALS.made,
        f"of {{{FIELD_GOALS.attempts}}} field goals cannot include {{{THREE.made}}} of "
        f"{{{THREE.attempts}}} threes. If they are twos alone, name the columns 2pm and 2pa",
    )
    table.set(**{TWO.made: made, TWO.attempts: attempts})


def _set_unrecorded(table: Table, shot: Shot) -> None:
    table.set(**dict.fromkeys((shot.made, shot.attempts), pl.lit(None, pl.Int64)))
