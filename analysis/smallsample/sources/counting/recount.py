"""Counting one phase's rows into its stored tallies.

Each shot of each span is judged apart, as shots come from different files. It is counted again if
the rows give all that it was counted from. Otherwise it is kept, and games new to it are added.
"""

from collections.abc import Iterable, Sequence
from datetime import date

import polars as pl

from smallsample.basketball.shots import Shot
from smallsample.sources.counting import games as game_table
from smallsample.sources.counting import messages, sums
from smallsample.sources.counting.admission import admit
from smallsample.sources.counting.coverage import (
    coverage_of,
    covers,
    spans_to_keep,
    spans_without_minutes,
)
from smallsample.sources.counting.played import by_player_game, report_differences
from smallsample.sources.counting.spans import Spans, match_games, within
from smallsample.sources.rows import GameRows, among
from smallsample.tallies.tables import FINGERPRINTS, Counted


def recount(
    old: Counted,
    rows: GameRows,
    hashed: pl.DataFrame,
    people: pl.DataFrame,
    *,
    old_cuts: Sequence[date],
    cuts: Sequence[date],
) -> Counted:
    """Update dated tallies from every row that is held of their seasons, and its fingerprints."""
    if not rows and old.games.is_empty():
        return old
    arrived = rows.filter(pl.col("rank") > 0).distinct("game_id")["game_id"]
    everyone = by_player_game(rows)
    report_differences(everyone.filter(among(arrived)), people)
    spans = match_games(old, everyone.unique("game_id").select("game_id", "date"), old_cuts)
    admitted = admit(spans, rows, everyone, hashed)
    played, coverage = admitted.played, coverage_of(admitted.played)
    kept = spans_to_keep(spans, admitted, coverage)
    untimed = spans_without_minutes(spans, played)

    games = game_table.scheduled(spans, admitted, cuts)
    moves = game_table.period_of_spans(spans, games)
    game_table.refuse_cut(moves, admitted.short.union(admitted.short_of_trips, *kept.values()))
    periods = games.select("game_id", "season", "period")

    def moved(table: pl.DataFrame) -> pl.DataFrame:
        return table.drop("season", "period").join(moves, on="span", maintain_order="left")

    def placed(table: pl.DataFrame) -> pl.DataFrame:
        return table.drop("season", strict=False).join(periods, on="game_id")

    keeping = {"games": admitted.short, "minutes": admitted.short | untimed}
    stays = _kept_columns(keeping, kept)
    counts = _counted_columns(spans, keeping, kept)
    one_game = pl.lit(1, pl.Int64)
    shots = sums.sum_shots(
        moved(spans.old.shots).with_columns(**_with_zeros(stays, admitted.short, kept)),
        placed(played).with_columns(games=one_game).with_columns(**counts),
    )
    del stays["minutes"], counts["minutes"]
    by_game = placed(sums.opponents_by_game(played)).with_columns(games=one_game, worth=one_game)
    opponents = sums.sum_opponents(
        moved(spans.old.opponents).with_columns(**stays, worth="games"),
        by_game.with_columns(**counts),
    )

    trips_stay = within(admitted.short_of_trips)
    ordered = among(spans.old.games.filter("play_by_play")["key"])
    new_trips = spans.label(admitted.rows.trips.drop_nulls("kind")).remove(trips_stay & ordered)
    trips = sums.sum_trips(moved(spans.old.trips).filter(trips_stay), placed(new_trips), shots)

    places_stay = pl.col("season").is_in(list(admitted.short_of_places))
    located = among(spans.old.games.drop_nulls("field_goal_rows")["key"])
    places = sums.sum_places(
        old.places.filter(places_stay),
        admitted.rows.field_goals,
        played.remove(places_stay & located),
    )

    news = game_table.fingerprints_counted(admitted, hashed).join(
        coverage.drop("key"), on="game_id", how="left"
    )
    new = Counted(game_table.described(spans, games, news, kept), shots, opponents, trips, places)
    messages.refuse_lost_correction(spans, admitted, everyone, arrived)
    messages.report(spans, admitted, kept, arrived)
    gave_less = any(kept.values()) or untimed
    return old if gave_less and _same_counts(old, new) else new


def _kept_columns(keeping: dict[str, set[date]], kept: dict[Shot, set[date]]) -> dict[str, pl.Expr]:
    """Each column of the stored rows, where it is kept."""
    spans = keeping | {column: kept[shot] for shot in kept for column in (shot.made, shot.attempts)}
    return {column: pl.when(within(spans[column])).then(column) for column in spans}


def _with_zeros(
    stays: dict[str, pl.Expr], short: set[date], shots: Iterable[Shot]
) -> dict[str, pl.Expr]:
    """Events alone do not name those who played and took none, whose zeros must stay."""
    return stays | {
        column: stays[column].fill_null(pl.when(within(short), pl.col(shot.attempts) == 0).then(0))
        for shot in shots
        for column in (shot.made, shot.attempts)
    }


def _counted_columns(
    spans: Spans, keeping: dict[str, set[date]], kept: dict[Shot, set[date]]
) -> dict[str, pl.Expr]:
    """Each column of the new rows, where the kept counts do not hold it already."""
    held = {column: within(keeping[column]) & pl.col("seen") for column in keeping}
    for shot in kept:
        covered = within(kept[shot]) & among(spans.old.games.filter(covers(shot))["key"])
        held |= {shot.made: covered, shot.attempts: covered}
    return {column: pl.when(~test).then(column) for column, test in held.items()}


def _same_counts(old: Counted, new: Counted) -> bool:
    """If so, lesser rows leave the games marked with the fuller ones that were counted."""

    def content(table: pl.DataFrame) -> pl.DataFrame:
        return table.drop("box_shots", "event_shots", *FINGERPRINTS, strict=False).sort(pl.all())

    return all(content(was).equals(content(now)) for was, now in zip(old, new, strict=True))
