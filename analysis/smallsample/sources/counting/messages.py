"""What a count says that it kept, and what it changed."""

import logging
from datetime import date

import polars as pl

from smallsample.basketball.shots import Shot
from smallsample.sources.counting.admission import Admitted
from smallsample.sources.counting.spans import SPAN_PLAYER, Spans, within
from smallsample.sources.report import plural
from smallsample.sources.rows import among
from smallsample.tallies.tables import recorded_sum

log = logging.getLogger(__name__)


def report(
    spans: Spans,
    admitted: Admitted,
    kept: dict[Shot, set[date]],
    moves: pl.DataFrame,
    arrived: pl.Series,
) -> None:
    if spans.old.games.is_empty():
        return
    games = spans.old.games
    lines, trips, field_goals = (
        set(spans.games.filter(among(away), among(arrived))["span"])
        for away in admitted.turned_away.values()
    )
    _report_kept(games, lines, "counts", "period")
    _report_kept(games, trips - lines, "trips", "period")
    _report_kept(games, field_goals - lines, "field goals", "season")
    played = admitted.played.filter("seen", among(arrived)).remove(within(admitted.short))
    for shot in kept:
        # A file that lacks a shot altogether leaves it as it was, which needs no word.
        offered = set(played.drop_nulls(shot.attempts)["span"].unique())
        if shot.parent is None:
            _report_kept(games, kept[shot] & offered - trips - field_goals, plural(shot), "period")
    _report_uncut(moves, kept)
    _report_corrected(spans, played, kept)


def _report_kept(old_games: pl.DataFrame, spans: set[date], what: str, unit: str) -> None:
    if not spans:
        return
    kept = old_games.filter(within(spans)).group_by("season")
    ranges = kept.agg(pl.col("span").n_unique(), first=pl.min("date"), last=pl.max("date"))
    for season, periods, first, last in ranges.sort("season").iter_rows():
        log.warning(
            "%s: kept the stored %s of %d period(s) between %s and %s, because these files cover "
            "fewer games or players. Import all of a %s's games together to recount it, or "
            "pass --replace to let the season shrink.",
            *(season, what, periods, first, last, unit),
        )


def _report_uncut(moves: pl.DataFrame, kept: dict[Shot, set[date]]) -> None:
    for split in moves.drop_nulls("cut").sort("cut").iter_rows(named=True):
        if shots := [shot.name for shot in kept if split["span"] in kept[shot]]:
            log.warning(
                "%s: these files do not give %s, so that period's stored counts of them all fall "
                "after the cut at %s. Import the files that they came from to cut them too.",
                *(split["season"], ", ".join(shots), split["cut"]),
            )


def _report_corrected(spans: Spans, played: pl.DataFrame, kept: dict[Shot, set[date]]) -> None:
    columns = {column: shot for shot in kept for column in (shot.made, shot.attempts)}
    sums = [recorded_sum(column) for column in columns]
    old = spans.old.shots.group_by("season", *SPAN_PLAYER).agg(pl.sum("games"), *sums)
    new = played.group_by(SPAN_PLAYER).agg(*sums, games=pl.len().cast(pl.Int64))
    differs = (
        (pl.col(column) != pl.col(f"{column}_right")) & ~within(kept[shot])
        for column, shot in columns.items()
    )
    changed = old.join(new, on=[*SPAN_PLAYER, "games"]).filter(pl.any_horizontal(differs))
    players = changed.group_by("season").agg(pl.col("player_id").n_unique()).sort("season")
    for season, count in players.iter_rows():
        log.info("%s: the stored counts of %d player(s) changed.", season, count)
