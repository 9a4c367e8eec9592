"""Counting rows of games into periods, without ever counting less than a tally already holds.

A span is a stored period, named by the boundary that closes it. Each span that new rows touch is
recounted if the rows cover it, and otherwise kept. Shots and trips are judged apart, as they come
from different files.
"""

import logging
from collections.abc import Sequence
from datetime import date

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.tallies.periods import boundary, with_periods
from smallsample.tallies.store import COUNTS, GAMES, SHOTS, Seasons

log = logging.getLogger(__name__)

THROWS_TAKEN = pl.col("pattern").str.count_matches("[01]").cast(pl.Int64)
THROWS_MADE = pl.col("pattern").str.count_matches("1", literal=True).cast(pl.Int64)
NAMED_BY_DATE = pl.col("game_id").str.contains("-", literal=True)
"""A game whose source gave it no id."""

_PLAYER = ["span", "player_id"]


def recount(
    old: Seasons,
    lines: pl.DataFrame,
    trips: pl.DataFrame,
    new_games: pl.Series,
    *,
    old_cuts: Sequence[date],
    cuts: Sequence[date],
) -> Seasons:
    """Update dated tallies from every row that is held of their seasons."""
    old_games, old_shots, old_trips = (
        table.with_columns(span=boundary(pl.col("period"), old_cuts))
        for table in (old.games, old.shots, old.trips)
    )
    trips = trips.drop_nulls("kind").select("date", "game_id", "player_id", "kind", "pattern")
    lines, trips = (_with_spans(rows, old_games, old_cuts) for rows in (lines, trips))
    split = old_games.filter(boundary(pl.col("date"), cuts).n_unique().over("span") > 1)
    touched = {*lines.filter(pl.col("game_id").is_in(new_games.implode()))["span"], *split["span"]}
    untouched = set(old_games["span"]) - touched
    with_throws = old_games.filter("play_by_play")

    seen = _seen(lines, old_games)
    short_of_shots = touched & (_lost_games(old_games, seen) | _lost_shots(old_shots, seen))
    covering = _seen(lines.remove(_within(short_of_shots)), with_throws)
    short_of_trips = touched & (
        _lost_games(with_throws, trips)
        | _lost_trips(old_trips, _seen(trips, with_throws), covering)
    )
    shots_kept, trips_kept = untouched | short_of_shots, untouched | short_of_trips

    lines = _to_count(lines, old_games, shots_kept)
    kept_games = old_games.filter(_within(shots_kept))
    games = pl.concat(rows.select("season", "date", "game_id") for rows in (kept_games, lines))
    games = with_periods(games.unique("game_id"), cuts)
    _refuse_overlap(games)
    kept_shots = _relabel(old_shots.filter(_within(shots_kept)), old_games, games)
    kept_trips = _relabel(old_trips.filter(_within(trips_kept)), with_throws, games)
    _report_kept(old_games, short_of_shots, "counts")
    _report_kept(old_games, (short_of_trips - short_of_shots) & set(trips["span"]), "trips")
    _report_corrected(old_shots.remove(_within(shots_kept)), lines)

    shots = _count_shots(kept_shots, lines.with_columns(period=_of_game(games, "period")))
    trips = _to_count(trips, with_throws, trips_kept)
    trips = trips.with_columns(period=_of_game(games, "period")).drop_nulls("period")
    thrown = pl.concat([trips["game_id"], with_throws.filter(_within(trips_kept))["game_id"]])
    games = games.with_columns(play_by_play=pl.col("game_id").is_in(thrown.unique().implode()))
    return Seasons(games.select("season", *GAMES), shots, _count_trips(kept_trips, trips, shots))


def _with_spans(rows: pl.DataFrame, old_games: pl.DataFrame, cuts: Sequence[date]) -> pl.DataFrame:
    """A game stays with the span that counted it, even if its date has been corrected."""
    span = _of_game(old_games, "span").fill_null(boundary(pl.col("date"), cuts))
    return rows.with_columns(span=span)


def _of_game(games: pl.DataFrame, column: str) -> pl.Expr:
    ids, days = games["game_id"], games[column]
    return pl.col("game_id").replace_strict(ids, days, default=None, return_dtype=pl.Date)


def _seen(rows: pl.DataFrame, old_games: pl.DataFrame) -> pl.DataFrame:
    """The rows of games that were counted before. One without an id is known by its date."""
    counted = pl.col("game_id").is_in(old_games["game_id"].implode())
    return rows.filter(
        counted | pl.col("date").is_in(old_games.filter(NAMED_BY_DATE)["date"].implode())
    )


def _to_count(rows: pl.DataFrame, old_games: pl.DataFrame, kept: set[date]) -> pl.DataFrame:
    """The rows outside kept spans, and the new games of one whose old games are all there.

    Otherwise a corrected box score that drops a player would stall an unfinished period.
    """
    growing = (kept & set(old_games["span"])) - _lost_games(old_games, rows)
    new = rows.filter(_within(growing)).join(_seen(rows, old_games), on="game_id", how="anti")
    return pl.concat([rows.remove(_within(kept)), new])


def _within(spans: set[date]) -> pl.Expr:
    return pl.col("span").is_in(pl.Series(list(spans), dtype=pl.Date).implode())


def _lost_games(old_games: pl.DataFrame, rows: pl.DataFrame) -> set[date]:
    """Spans with a game that the rows lack."""
    by_id = old_games.remove(NAMED_BY_DATE).join(rows, on="game_id", how="anti")
    by_date = old_games.filter(NAMED_BY_DATE).join(rows, on="date", how="anti")
    return {*by_id["span"], *by_date["span"]}


def _lost_shots(old_shots: pl.DataFrame, lines: pl.DataFrame) -> set[date]:
    """Spans in which a player would lose games, or a shot that no box score here gives."""
    old = old_shots.group_by(_PLAYER).agg(pl.col("games", *COUNTS).sum())
    new = lines.group_by(_PLAYER).agg(
        played=pl.len(),
        has_threes=pl.col("three_attempts").is_not_null().any(),
        has_free_throws=pl.col("boxed_free_throws").any(),
        throws=pl.sum("free_throw_attempts"),
    )
    covered = (
        (pl.col("played") >= pl.col("games"))
        & (pl.col("has_threes") | (pl.col("three_attempts") == 0))
        & (pl.col("has_free_throws") | (pl.col("throws") >= pl.col("free_throw_attempts")))
    )
    return set(old.join(new, on=_PLAYER, how="left").remove(covered)["span"])


def _lost_trips(old_trips: pl.DataFrame, trips: pl.DataFrame, lines: pl.DataFrame) -> set[date]:
    """Spans in which a player would lose throws, unless his box scores agree with the loss."""
    old = old_trips.group_by(_PLAYER).agg(old=(THROWS_TAKEN * pl.col("trips")).sum())
    new = trips.group_by(_PLAYER).agg(new=THROWS_TAKEN.sum())
    box = lines.filter("boxed_free_throws").group_by(_PLAYER).agg(box=pl.sum("free_throw_attempts"))
    throws = old.join(new, on=_PLAYER, how="left").join(box, on=_PLAYER, how="left")
    taken = pl.col("new").fill_null(0)
    return set(throws.remove((taken >= pl.col("old")) | (taken == pl.col("box")))["span"])


def _relabel(kept: pl.DataFrame, old_games: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """Move kept counts to their games' period, whose end a cut or a later game may have moved."""
    moves = (
        old_games.join(kept, on="span", how="semi")
        .select("span", "date")
        .join(games.select("date", "season", "period"), on="date")
        .unique(["span", "period"])
        .sort("period")
    )
    for split in moves.filter(pl.col("span").is_duplicated()).iter_rows(named=True):
        raise SmallSampleError(
            f"Cannot cut at {split['period']}: only the counts of that period are stored here, "
            f"not its games. Import the game logs and play-by-play of {split['season']} with the "
            f"same --cut, or fetch that season with it."
        )
    return kept.drop("season", "period").join(moves, on="span", maintain_order="left")


def _count_shots(kept: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """Sums by team, in the order of each one's last game. Kept rows have no date and stay first."""
    played = lines.with_columns(games=pl.lit(1, pl.Int64))
    # Whole seconds add up to the same total in any order, and fractions of a minute do not.
    seconds = (pl.col("minutes") * 60).round()
    return (
        pl.concat([kept.with_row_index(), played], how="diagonal")
        .with_columns(pl.col("team").fill_null(""))
        .group_by("season", "period", "player_id", "team")
        .agg(
            pl.col("games", *COUNTS).sum(),
            pl.max("date", "index"),
            minutes=pl.when(seconds.count() > 0).then((seconds.sum() / 60).round(1)),
        )
        .sort("date", "index", "team")
        .select("season", *SHOTS)
    )


def _count_trips(kept: pl.DataFrame, trips: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """Trips by pattern, for the players who have a game in the period."""
    keys = "period", "player_id", "kind", "pattern"
    both = [kept.select(*keys, "trips"), trips.select(*keys, trips=pl.lit(1, pl.Int64))]
    played = shots.select("season", "period", "player_id").unique()
    return pl.concat(both).group_by(keys).agg(pl.sum("trips")).join(played, on=keys[:2])


def _refuse_overlap(games: pl.DataFrame) -> None:
    seasons = games.group_by("season").agg(first=pl.min("date"), last=pl.max("date")).sort("first")
    seasons = seasons.with_columns(earlier=pl.col("season").shift(), end=pl.col("last").shift())
    for clash in seasons.filter(pl.col("first") <= pl.col("end")).iter_rows(named=True):
        raise SmallSampleError(
            f"Seasons {clash['earlier']} and {clash['season']} would overlap, from "
            f"{clash['first']}. Check the dates, or name the season with --season."
        )


def _report_kept(old_games: pl.DataFrame, spans: set[date], what: str) -> None:
    kept = old_games.filter(_within(spans)).group_by("season")
    ranges = kept.agg(pl.col("span").n_unique(), first=pl.min("date"), last=pl.max("date"))
    for season, periods, first, last in ranges.sort("season").iter_rows():
        log.warning(
            "%s: kept the stored %s of %d period(s) between %s and %s, because these files cover "
            "fewer games or players. Import all of a period's games together to recount it, or "
            "pass --replace to let the season shrink.",
            *(season, what, periods, first, last),
        )


def _report_corrected(old_shots: pl.DataFrame, lines: pl.DataFrame) -> None:
    old = old_shots.group_by("season", *_PLAYER).agg(pl.col("games", *COUNTS).sum())
    new = lines.group_by(_PLAYER).agg(pl.col(COUNTS).sum(), games=pl.len().cast(pl.Int64))
    same_games = old.join(new, on=[*_PLAYER, "games"], how="semi")
    changed = same_games.join(new, on=[*_PLAYER, *COUNTS], how="anti")
    players = changed.group_by("season").agg(pl.col("player_id").n_unique()).sort("season")
    for season, count in players.iter_rows():
        log.info("%s: the stored counts of %d player(s) changed.", season, count)
