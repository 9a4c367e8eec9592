"""One row for each player and game. The box score keeps the totals, and events fill its gaps."""

import logging

import polars as pl

from smallsample.basketball.shots import FREE_THROW, SHOTS, Shot, is_attempt_of
from smallsample.sources.report import player_games
from smallsample.sources.rows import (
    LINES,
    NAMED_BY_DATE,
    PLAYER_GAME,
    THROWS_MADE,
    THROWS_TAKEN,
    GameRows,
    among,
    conform,
)

log = logging.getLogger(__name__)

FULL_SIDE = 5
"""A team with fewer rows in one of a league's games has only some of its players here."""

_X, _Y = pl.col("x").cast(pl.Int32), pl.col("y").cast(pl.Int32)
_TESTS = {
    shot: test
    for shot in SHOTS.values()
    if (test := is_attempt_of(shot, pl.col("points"), _X, _Y)) is not None
}
FROM_THE_FIELD = tuple(_TESTS)
"""The shots that field goals with coordinates give."""
BY_POINTS = tuple(shot for shot in FROM_THE_FIELD if shot.parent is None)

_WHEN = ("season", "date", "team")


def boxed(shot: Shot) -> pl.Expr:
    """Whether a row's counts of a shot are a box score's."""
    return pl.col(f"boxed_{shot.name}")


def in_events(column: str) -> pl.Expr:
    """A count as the free throws or the field goals give it, one by one."""
    return pl.col(f"event_{column}")


def by_player_game(rows: GameRows) -> pl.DataFrame:
    """Everyone whom any row names. `absent` marks those whom a whole box score lacks."""
    lines = rows.lines.select(*LINES, listed=True)
    events = _throws(rows.trips), _field_goals(rows.field_goals)
    unlisted = (
        pl.concat(kind.select(*PLAYER_GAME, *_WHEN) for kind in events)
        .join(lines, on=PLAYER_GAME, how="anti")
        .group_by(PLAYER_GAME)
        .agg(pl.all().max())
    )
    played = pl.concat([lines, conform(unlisted, LINES).with_columns(listed=False)])
    for kind in events:
        played = played.join(kind.drop(_WHEN), on=PLAYER_GAME, how="left")
    return _filled_in(played).with_columns(pl.col("team").fill_null(""), absent=_absent(lines))


def report_differences(played: pl.DataFrame, people: pl.DataFrame) -> None:
    """Where events and box score disagree."""
    for what, shots in {"Free throws": (FREE_THROW,), "Field goals": BY_POINTS}.items():
        made, taken = (
            pl.sum_horizontal(in_events(getattr(shot, count)) for shot in shots)
            for count in ("made", "attempts")
        )
        box_made, box_taken = (
            pl.sum_horizontal(getattr(shot, count) for shot in shots) * ~pl.col("absent")
            for count in ("made", "attempts")
        )
        # A table of a few players' events says nothing of the others in their games.
        expected = (taken > 0) | (2 * taken.sum().over("game_id") > box_taken.sum().over("game_id"))
        held = in_events(shots[0].attempts).is_not_null()
        differing = played.filter(held, expected, (made != box_made) | (taken != box_taken))
        if differing.height:
            counts = made, taken, box_made, box_taken
            detail = pl.format("{}/{} in play-by-play, {}/{} in the box score", *counts)
            log.warning(
                "%s differ from the box score in %d player-game(s). "
                "The box score keeps the totals:%s",
                *(what, differing.height, player_games(differing, people, detail)),
            )


def _throws(trips: pl.DataFrame) -> pl.DataFrame:
    counts = {f"event_{FREE_THROW.made}": THROWS_MADE, f"event_{FREE_THROW.attempts}": THROWS_TAKEN}
    by_player = trips.with_columns(**counts).group_by(PLAYER_GAME)
    return by_player.agg(pl.col(_WHEN).first(), pl.sum(*counts))


def _field_goals(attempts: pl.DataFrame) -> pl.DataFrame:
    counts: dict[str, pl.Expr] = {}
    for shot, test in _TESTS.items():
        counts |= {f"event_{shot.made}": test & pl.col("made"), f"event_{shot.attempts}": test}
    sums = (
        attempts.lazy()
        .select(*PLAYER_GAME, *_WHEN, located=_X.is_not_null(), **counts)
        .group_by(PLAYER_GAME)
        .agg(pl.col(_WHEN).first(), pl.col("located", *counts).sum().cast(pl.Int64))
        .collect()
    )
    zones = [shot for shot in FROM_THE_FIELD if shot.parent]
    columns = [in_events(column) for shot in zones for column in (shot.made, shot.attempts)]
    return sums.with_columns(pl.when(pl.col("located") > 0).then(column) for column in columns)


def _filled_in(played: pl.DataFrame) -> pl.DataFrame:
    """No event means no attempt, if the game has events here and no box score denies it."""
    located = pl.col("located")
    none_taken = located.is_null() & (pl.sum_horizontal(s.attempts for s in BY_POINTS) == 0)
    played = played.with_columns(
        threw=in_events(FREE_THROW.attempts).count().over("game_id") > 0,
        idle=none_taken & (located.count().over("game_id", "team") > 0),
        idle_among_located=none_taken & (located.sum().over("game_id", "team") > 0),
        **{f"boxed_{shot.name}": pl.col(shot.attempts).is_not_null() for shot in SHOTS.values()},
    )
    is_zero = {FREE_THROW: "threw"} | {
        shot: "idle_among_located" if shot.parent else "idle" for shot in FROM_THE_FIELD
    }
    columns = {column: flag for s, flag in is_zero.items() for column in (s.made, s.attempts)}
    return played.with_columns(
        in_events(column).fill_null(pl.when(flag).then(0)) for column, flag in columns.items()
    ).with_columns(pl.col(column).fill_null(in_events(column)) for column in columns)


def _absent(lines: pl.DataFrame) -> pl.Expr:
    """A player whom a whole box score lacks did not play, whatever the events say."""
    sides = lines.remove(NAMED_BY_DATE).group_by("game_id", "team").len()
    both = sides.group_by("game_id").agg(teams=pl.len(), fewest=pl.min("len"))
    both = both.filter(pl.col("teams") > 1)
    full = among(both.filter(pl.col("fewest") >= FULL_SIDE)["game_id"])
    return ~pl.col("listed") & (full | (among(both["game_id"]) & pl.col("located").is_null()))
