"""What each game's counts cover, and so which spans keep their stored counts of a shot."""

from datetime import date

import polars as pl

from smallsample.basketball.shots import SHOTS, Shot
from smallsample.sources.counting.admission import Admitted
from smallsample.sources.counting.played import FROM_THE_FIELD, boxed
from smallsample.sources.counting.spans import SPAN_PLAYER, Spans, lacking, within


def lists(column: str, shot: Shot) -> pl.Expr:
    """Whether a game's `box_shots` or `event_shots` names a shot."""
    return (" " + pl.col(column).fill_null("") + " ").str.contains(f" {shot.name} ", literal=True)


def covers(shot: Shot) -> pl.Expr:
    return lists("box_shots", shot) | lists("event_shots", shot)


def listing(tests: dict[Shot, pl.Expr]) -> pl.Expr:
    names = (pl.when(test).then(pl.lit(shot.name)) for shot, test in tests.items())
    return pl.concat_str(names, separator=" ", ignore_nulls=True).replace("", None)


def coverage_of(played: pl.DataFrame) -> pl.DataFrame:
    """For each game, the shots that its box score gives, and those that only its events give."""
    shots = SHOTS.values()
    games = played.group_by("game_id", "key").agg(
        *(boxed(shot).any() for shot in shots), *(pl.col(shot.attempts).count() for shot in shots)
    )
    return games.select(
        "game_id",
        "key",
        box_shots=listing({shot: boxed(shot) for shot in shots}),
        event_shots=listing({s: (pl.col(s.attempts) > 0) & ~boxed(s) for s in shots}),
    )


def spans_to_keep(
    spans: Spans, admitted: Admitted, coverage: pl.DataFrame
) -> dict[Shot, set[date]]:
    """For each shot, the spans in which the rows give less of it than was counted."""
    games = spans.old.games
    held = [shot for shot in SHOTS.values() if spans.old.shots[shot.attempts].count()]
    attempts = pl.col(shot.attempts for shot in SHOTS.values()).sum()
    new = admitted.played.filter("seen").group_by(SPAN_PLAYER)
    players = (
        spans.old.shots.group_by(SPAN_PLAYER)
        .agg(attempts.name.prefix("old_"))
        .join(new.agg(attempts, *(boxed(shot).any() for shot in held)), SPAN_PLAYER, "left")
    )
    kept: dict[Shot, set[date]] = {shot: set() for shot in SHOTS.values()}
    for shot in held:
        in_box, in_events = lists("box_shots", shot), lists("event_shots", shot)
        enough = pl.col(shot.attempts).fill_null(0) >= pl.col(f"old_{shot.attempts}")
        fewer = set(players.remove(enough | boxed(shot))["span"].unique())
        if shot in FROM_THE_FIELD:
            # Field goals that would lose attempts have been turned away already.
            fewer -= set(games.filter(in_events)["span"].unique())
        kept[shot] = (
            fewer
            | lacking(games.filter(in_box), coverage.filter(in_box))
            | lacking(games.filter(in_events), coverage.filter(covers(shot)))
            | set(games.filter(in_box, within(admitted.short))["span"].unique())
        )
    return kept


def spans_without_minutes(spans: Spans, played: pl.DataFrame) -> set[date]:
    timed = spans.old.shots.drop_nulls("minutes")
    return set(
        timed.join(played.drop_nulls("minutes"), on=SPAN_PLAYER, how="anti")["span"].unique()
    )
