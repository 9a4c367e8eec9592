"""A table's makes and attempts, for every shot that it has columns for."""

import polars as pl

from smallsample.basketball.shots import FIELD_GOALS, SHOTS, THREE, TWO, WHOLE_SHOTS, Shot
from smallsample.errors import SmallSampleError
from smallsample.sources.cells import ABSENT, read_minutes, read_whole_number
from smallsample.sources.headers import USUAL_NAMES
from smallsample.sources.publishers import publisher_of
from smallsample.sources.table import Table
from smallsample.tallies.tables import COUNTS

ATTEMPTS = pl.sum_horizontal(shot.attempts for shot in WHOLE_SHOTS)
_FIELD_GOAL_CELLS = (FIELD_GOALS.made, FIELD_GOALS.attempts)
_CELLS = (*COUNTS, *_FIELD_GOAL_CELLS)
_BOTH = r"^(0|[1-9]\d*)\s*(?:[-–/]|of|de)\s*(0|[1-9]\d*)(?:\s+\(?[\d.,]+\s*%\)?)?$"
"""Makes and attempts in one cell."""
_DATE = (
    r"^\d+[-/.]\d+[-/.]\d+|^\d+[-/ ]\pL{3}|^\pL{3}\.?[-/ ]\d|^[34]\d{4}(\.0)?$|^0\d[-/]|[-/]0\d$"
)
_MOST_IN_A_GAME = 70


def has_counts(table: Table) -> bool:
    return any(map(table.has, COUNTS))


def fits_one_game(table: Table) -> bool:
    numbers = pl.col(*_CELLS, "minutes").str.extract(r"(\d+)(?:[.:,]\d+)?$")
    players = ~pl.col("name").str.contains(r"(?i)total|team|equipo").fill_null(False)
    return not table.any(
        players & pl.any_horizontal(numbers.cast(pl.Int64, strict=False) > _MOST_IN_A_GAME)
    )


def leave_out_bench(table: Table) -> None:
    """Box scores list those who did not play with zeros. Game logs round seconds down to 0."""
    unused = pl.col("benched") & (ATTEMPTS == 0) & (pl.col("minutes").fill_null(0) == 0)
    table.leave_out(unused, "did not play")


def read_counts(table: Table) -> None:
    """Makes, attempts and minutes. A blank pair stays null, and a row of blanks is left out."""
    cells = pl.col(field for field in _CELLS if table.has(field))
    benched = pl.col("minutes").is_null() | pl.col("absence").is_not_null()
    table.set(benched=benched & table.has("minutes"))
    table.rows = table.rows.with_columns(pl.when(~cells.str.contains(ABSENT)).then(cells))
    if publisher_of(table).blank_is_zero:
        table.rows = table.rows.with_columns(cells.fill_null("0"))
    took_none = pl.all_horizontal(cells.str.contains("[1-9]").not_().fill_null(True))
    excused = pl.col("minutes").str.contains(ABSENT) & pl.col("minutes").str.contains(r"\pL")
    blank = pl.all_horizontal(pl.col(COUNTS).is_null())
    table.leave_out(blank | (excused & took_none), "did not play")
    for shot in SHOTS.values():
        _read_pair(table, shot)
    if not table.has(TWO.made) and table.has(FIELD_GOALS.made, THREE.made):
        _twos_from_field_goals(table)
    else:
        _pass_over_field_goals(table)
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
    _split_cells(table, shot)
    for field in (made, attempts):
        if not table.has(field):
            other = USUAL_NAMES.get(made if field == attempts else attempts, shot.made)
            raise SmallSampleError(
                f"{table.missing(field)} To go without this shot, pass --column {other}=."
            )
        table.refuse_repeated(field)
        read_whole_number(table, field)
    table.set(**{made: pl.col(made).fill_null(pl.when(pl.col(attempts) == 0).then(0))})
    for field, other in ((made, attempts), (attempts, made)):
        lone = pl.col(field).is_null() & pl.col(other).is_not_null()
        table.refuse(lone, field, "is empty, but makes and attempts go together")
    table.refuse(
        pl.col(made) > pl.col(attempts), made, f"is more makes than the {{{attempts}}} attempts"
    )


def _split_cells(table: Table, shot: Shot) -> None:
    """A column of cells such as 2-5 or 2/5 gives both counts."""
    cell = pl.col(shot.made)
    if table.has(shot.attempts) or not table.any(cell.str.contains(f"{_BOTH}|{_DATE}")):
        return
    table.refuse(
        cell.str.contains(_DATE),
        shot.made,
        "is a date. A spreadsheet turns a cell such as 2-5 into one: format the column as text, "
        "and type or paste its cells again",
    )
    table.set(**{shot.made: cell.replace("0", "0-0")})
    table.refuse(~cell.str.contains(_BOTH), shot.made, "is not makes and attempts, such as 2-5")
    table.headers[shot.attempts] = table.headers[shot.made]
    table.set(**{shot.made: cell.str.extract(_BOTH, 1), shot.attempts: cell.str.extract(_BOTH, 2)})


def _pass_over_field_goals(table: Table) -> None:
    for field in _FIELD_GOAL_CELLS:
        table.headers.pop(field, None)


def _twos_from_field_goals(table: Table) -> None:
    _split_cells(table, FIELD_GOALS)
    if not table.has(FIELD_GOALS.attempts):
        _pass_over_field_goals(table)
        return
    _read_pair(table, FIELD_GOALS)
    longer = [shot for shot in SHOTS.values() if shot.points and table.has(shot.attempts)]
    made, attempts = (
        pl.col(getattr(FIELD_GOALS, count))
        - pl.sum_horizontal((getattr(shot, count) for shot in longer), ignore_nulls=False)
        for count in ("made", "attempts")
    )
    table.refuse(
        (made < 0) | (made > attempts),
        FIELD_GOALS.made,
        f"of {{{FIELD_GOALS.attempts}}} field goals cannot include {{{THREE.made}}} of "
        f"{{{THREE.attempts}}} threes. If they are twos alone, name the columns 2pm and 2pa. "
        "Otherwise correct the row, or import the file without twos with --column fgm=",
    )
    table.set(**{TWO.made: made, TWO.attempts: attempts})


def _set_unrecorded(table: Table, shot: Shot) -> None:
    table.set(**dict.fromkeys((shot.made, shot.attempts), pl.lit(None, pl.Int64)))
