"""What a count says where it keeps the stored counts."""

import logging
from datetime import date

import polars as pl

from smallsample.basketball.shots import Shot
from smallsample.errors import SmallSampleError
from smallsample.sources.counting.admission import Admitted
from smallsample.sources.counting.coverage import coverage_of
from smallsample.sources.counting.played import FULL_SIDE
from smallsample.sources.counting.spans import Spans, within
from smallsample.sources.report import plural
from smallsample.sources.rows import among

log = logging.getLogger(__name__)


def report(
    spans: Spans,
    admitted: Admitted,
    kept: dict[Shot, set[date]],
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


def _report_kept(old_games: pl.DataFrame, spans: set[date], what: str, unit: str) -> None:
    if not spans:
        return
    kept = old_games.filter(within(spans)).group_by("season")
    ranges = kept.agg(pl.col("span").n_unique(), first=pl.min("date"), last=pl.max("date"))
    for season, periods, first, last in ranges.sort("season").iter_rows():
        log.warning(
            "%s: kept the stored %s of %d period(s) between %s and %s, because these files cover "
            "fewer games or players. Import all of a %s's games together to recount it.",
            *(season, what, periods, first, last, unit),
        )


def refuse_lost_correction(
    spans: Spans, admitted: Admitted, played: pl.DataFrame, arrived: pl.Series
) -> None:
    """A few whole games that differ from the stored ones are corrections, not an older copy."""
    away = among(admitted.turned_away["box_rows"])
    if arrived.is_empty() or not arrived.to_frame().select(away.all()).item():
        return
    played = spans.label(played.filter(away, "listed"))
    sides = played.group_by("game_id", "team").len().filter(pl.col("len") >= FULL_SIDE)
    whole = coverage_of(played).filter(
        among(sides.filter(pl.len().over("game_id") == 2)["game_id"])
    )
    games = spans.old.games.filter(2 * away.sum().over("span") < pl.len().over("span"))
    for game in games.join(whole, on=["game_id", "box_shots"]).iter_rows(named=True):
        raise SmallSampleError(
            f"Game {game['game_id']} differs from the one that was counted, and only the sums of "
            f"its period, to {game['period']}, are stored here. Import it together with that "
            f"period's other games, or fetch {game['season']}."
        )
