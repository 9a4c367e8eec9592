"""The one rule for what may be said of a player, a shot and a span of games."""

import polars as pl

NONE, GUESS, ESTIMATE = "none", "guess", "estimate"
FEW_ATTEMPTS = 50
"""With fewer on record, a figure says more about similar players than about this one."""
REGULAR_SHARE = 0.2
"""Of a busy shooter's attempts. It scales to any shot, league and point in a season."""
BUSY = 0.95
RATE_STEP = 0.001
"""The last digit that pages show of a rate."""


def evidence(attempts: pl.Expr, on_record: pl.Expr | None = None) -> pl.Expr:
    """Nothing without attempts in the span, and a marked guess with few on record by its end."""
    behind = attempts if on_record is None else on_record
    return (
        pl.when(attempts.fill_null(0) == 0)
        .then(pl.lit(NONE))
        .when(behind < FEW_ATTEMPTS)
        .then(pl.lit(GUESS))
        .otherwise(pl.lit(ESTIMATE))
    )


def evidence_of_change(attempts: pl.Expr, before: pl.Expr) -> pl.Expr:
    """A difference is as well known as the thinner of its two spans."""
    return evidence(pl.min_horizontal(attempts.fill_null(0), before.fill_null(0)))


def qualified(attempts: pl.Expr, grade: pl.Expr, *among: str) -> pl.Expr:
    """Who is ranked by default: an estimate, and a regular's share of the shots in that group."""
    busy = attempts.filter(attempts > 0).quantile(BUSY)
    enough = attempts >= REGULAR_SHARE * (busy.over(among) if among else busy)
    return (grade == ESTIMATE) & enough.fill_null(False)


def where_attempted(grade: str, *columns: str) -> pl.Expr:
    """These columns, emptied where the column of evidence allows nothing."""
    return pl.when(pl.col(grade) != NONE).then(pl.col(columns))


def side_of_zero(lower: str | pl.Expr, upper: str | pl.Expr, *, step: float) -> pl.Expr:
    """1 or -1 where an interval clears zero even once it is rounded to a step, and else 0."""
    low, high = (pl.col(end) if isinstance(end, str) else end for end in (lower, upper))
    return (low > step / 2).cast(pl.Int8) - (high < -step / 2).cast(pl.Int8)


def word_for_side(
    figure: str, words: tuple[str, str, str], *, step: float, against: str | None = None
) -> pl.Expr:
    """One of three words, as a figure's interval lies below, across or above zero or a column."""
    ends = (pl.col(f"{figure}_{end}") for end in ("lower", "upper"))
    lower, upper = (end - pl.col(against) if against else end for end in ends)
    return side_of_zero(lower, upper, step=step).replace_strict([-1, 0, 1], words)
