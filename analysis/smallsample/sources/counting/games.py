"""The table of games after a count, and where it puts the counts that are kept."""

from collections.abc import Sequence
from datetime import date

import polars as pl

from smallsample.basketball.shots import SHOTS, Shot
from smallsample.errors import SmallSampleError
from smallsample.sources.counting.admission import Admitted
from smallsample.sources.counting.coverage import covers, listing, lists
from smallsample.sources.counting.spans import Spans, within
from smallsample.sources.rows import among
from smallsample.tallies.periods import with_periods
from smallsample.tallies.tables import FINGERPRINTS, GAMES

_CARRIED = ("play_by_play", "box_shots", "event_shots", *FINGERPRINTS)


def scheduled(spans: Spans, admitted: Admitted, cuts: Sequence[date]) -> pl.DataFrame:
    """Every game with its period. One in a span that the rows are short of stays as it was."""
    columns = "season", "date", "game_id", "key", "span"
    kept = spans.old.games.filter(within(admitted.short)).select(columns)
    games = pl.concat([kept, admitted.played.unique("game_id").select(columns)])
    games = with_periods(games.unique("game_id", keep="first"), cuts)
    _refuse_overlap(games)
    return games


def period_of_spans(spans: Spans, games: pl.DataFrame) -> pl.DataFrame:
    """Where each span's kept counts go, as a cut or a later game may have moved its end.

    They go to the last part of one that is cut, so that no day knows of later games.
    """
    stayed = pl.col("date") == pl.col("date_old")
    moves = spans.old.games.select("key", "span", date_old="date").join(
        games.drop("span"), on="key"
    )
    moves = moves.filter(stayed | ~stayed.any().over("span"))
    return moves.group_by("span").agg(
        pl.col("season", "period").sort_by("period").last(),
        cut=pl.when(pl.col("period").n_unique() > 1).then(pl.min("period")),
    )


def refuse_cut(moves: pl.DataFrame, kept: set[date]) -> None:
    for split in moves.filter(within(kept)).drop_nulls("cut").sort("cut").iter_rows(named=True):
        raise SmallSampleError(
            f"Cannot cut at {split['cut']}: only the counts of that period are stored here, "
            f"not its games. Import the game logs, play-by-play and shots of {split['season']} "
            "together, with the same --cut, or fetch that season with it."
        )


def described(
    spans: Spans, games: pl.DataFrame, new: pl.DataFrame, kept: dict[Shot, set[date]]
) -> pl.DataFrame:
    """The games as they are stored: what was counted now, or else what had been."""
    old = spans.old.games.unique("key").select("key", pl.col(_CARRIED).name.suffix("_old"))
    games = games.join(new, on="game_id", how="left").join(old, on="key", how="left")
    in_box, in_events = {}, {}
    for shot in SHOTS.values():
        was_boxed, from_events = lists("box_shots_old", shot), lists("event_shots_old", shot)
        stays = within(kept[shot]) & (was_boxed | from_events)
        in_box[shot] = pl.when(stays).then(was_boxed).otherwise(lists("box_shots", shot))
        in_events[shot] = (stays | covers(shot)) & ~in_box[shot]
    return games.with_columns(
        *(pl.coalesce(column, f"{column}_old") for column in FINGERPRINTS),
        play_by_play=pl.any_horizontal("play_by_play", "play_by_play_old").fill_null(False),
        box_shots=listing(in_box),
        event_shots=listing(in_events),
    ).select("season", *GAMES.columns)


def fingerprints_counted(admitted: Admitted, hashed: pl.DataFrame) -> pl.DataFrame:
    """The fingerprints of the rows that were admitted, and whether they order the free throws."""
    ordered = admitted.rows.trips.drop_nulls("kind")["game_id"]
    return hashed.with_columns(
        *(pl.when(~among(away)).then(pl.col(kind)) for kind, away in admitted.turned_away.items()),
        play_by_play=among(ordered),
    )


def _refuse_overlap(games: pl.DataFrame) -> None:
    seasons = games.group_by("season").agg(first=pl.min("date"), last=pl.max("date")).sort("first")
    seasons = seasons.with_columns(earlier=pl.col("season").shift(), end=pl.col("last").shift())
    for clash in seasons.filter(pl.col("first") <= pl.col("end")).iter_rows(named=True):
        raise SmallSampleError(
            f"Seasons {clash['earlier']} and {clash['season']} would overlap, from "
            f"{clash['first']}. Check the dates, or name the season with --season."
        )
