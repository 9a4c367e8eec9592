"""The skill model's answers as tables: the forecast, skill now, each season, and the career."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl
from scipy.special import ndtr

from smallsample.inference.thresholds import SHOTS
from smallsample.models.skill.fitting import SkillFit
from smallsample.models.skill.logit_normal import REACH, describe_rate, mean_rate
from smallsample.models.skill.outliers import outlier_variance
from smallsample.models.skill.outlook import Outlook
from smallsample.models.skill.panel import Floats, Ints, day_number, make_panel
from smallsample.models.skill.smoothing import Smoothed, smooth
from smallsample.models.skill.tracking import Tracking, track
from smallsample.tallies import Tallies


@dataclass(frozen=True)
class Estimates:
    """Tables with one row per shot, and rates as fractions."""

    now: pl.DataFrame
    """Everyone who has played: today if he is active, else at his last game."""
    seasons: pl.DataFrame
    """Skill in each season, and its change since the last one that he played."""
    career: pl.DataFrame
    """Skill in each half-month that he played."""
    newcomer: dict[str, tuple[float, float]]
    """The logit's mean and sd for a player of whom nothing is known."""
    season_over: bool


def forecast(tallies: Tallies, skill_fit: SkillFit, as_of: date | None = None) -> pl.DataFrame:
    """Every listed player's chance of making an attempt in the rest of the season, or the next.

    `tallies` ends at `as_of`, which may lie after its last game.
    """
    as_of = as_of or tallies.as_of
    panel = make_panel(tallies)
    tracking = track(panel, skill_fit.population, day_number(as_of))
    players = panel.players.select(pl.lit(as_of).alias("as_of"), "player_id", "name")
    table = _by_shot(players, describe_rate(*Outlook(tracking).forecast()))
    return table.drop("logit_mean", "logit_sd")


def estimate_skill(tallies: Tallies, skill_fit: SkillFit) -> Estimates:
    tracking = track(make_panel(tallies), skill_fit.population, day_number(tallies.as_of))
    smoothed, doubt = smooth(tracking), outlier_variance(tracking)
    return Estimates(
        now=_now(tracking, doubt, tallies.active_players()),
        seasons=season_table(tracking, smoothed, doubt),
        career=_career(tracking, smoothed, doubt),
        newcomer=_newcomer(tracking),
        season_over=tracking.horizon.season_over,
    )


def season_table(
    tracking: Tracking, smoothed: Smoothed, doubt: Floats | None = None
) -> pl.DataFrame:
    """`doubt` is the same in all of a player's seasons, so it leaves his changes alone."""
    panel, league, rows = tracking.panel, tracking.league, smoothed.season_rows
    season = panel.steps.season[panel.step[rows]]
    mean, variance = smoothed.season_mean + league.by_season[season], smoothed.season_variance
    extra = 0 if doubt is None else doubt[panel.player[rows]]
    rate = describe_rate(mean, variance + league.season_variance[season] + extra)

    before = np.arange(len(rows)) - 1
    first = rows == panel.first_rows(panel.player[rows])
    gain = np.where(first[:, None], np.nan, mean - mean[before])
    gain_variance = variance + variance[before] - 2 * smoothed.season_covariance
    gain_sd = np.sqrt(gain_variance + league.change_variance[season, season[before]])
    # The change in the logit, carried to a change in the rate around the two seasons' midpoint.
    middle, shared = (mean + mean[before]) / 2, smoothed.season_covariance.clip(0)

    def in_points(logits: Floats) -> Floats:
        return mean_rate(middle + logits / 2, shared) - mean_rate(middle - logits / 2, shared)

    changes = {
        "change": in_points(gain),
        "change_lower": in_points(gain - REACH * gain_sd),
        "change_upper": in_points(gain + REACH * gain_sd),
        "p_gain": ndtr(gain / gain_sd),
    }
    keys = _keys(tracking, rows).with_columns(
        previous_season=pl.col("season").shift().over("player_id")
    )
    return _by_shot(keys, rate | changes).fill_nan(None)


def _now(tracking: Tracking, doubt: Floats, active: list[str]) -> pl.DataFrame:
    panel, filtered, steps = tracking.panel, tracking.filtered, tracking.panel.steps
    player = np.unique(panel.player)
    rows = panel.rows_before(player, len(steps.season))
    ids = panel.players.select("player_id")[player]
    step = np.where(ids["player_id"].is_in(active), len(steps.season) - 1, panel.step[rows])
    clocks = tracking.population.clock(steps.day[step], steps.years[steps.season[step]])
    own, variance = filtered.later(rows, clocks[None])
    league, season = tracking.league, steps.season[step]
    rate = describe_rate(
        league.by_season[season] + tracking.expected[player] + own,
        variance + league.season_variance[season] + doubt[player],
    )
    share = np.einsum("rss->rs", filtered.prior_share(rows, clocks[None])).clip(0, 1)
    return _by_shot(ids, rate | {"prior_share": share})


def _career(tracking: Tracking, smoothed: Smoothed, doubt: Floats) -> pl.DataFrame:
    panel, league = tracking.panel, tracking.league
    days = pl.Series("date", panel.steps.last_day[panel.step]).cast(pl.Int32).cast(pl.Date)
    keys = _keys(tracking, np.arange(len(days))).with_columns(days)
    season = panel.steps.season[panel.step]
    rate = describe_rate(
        smoothed.mean + league.by_season[season],
        smoothed.variance + league.season_variance[season] + doubt[panel.player],
    )
    return _by_shot(keys, rate).drop("logit_mean", "logit_sd")


def _newcomer(tracking: Tracking) -> dict[str, tuple[float, float]]:
    """His traits are unknown too: they vary as they do among those who take that shot."""
    panel, league = tracking.panel, tracking.league
    resting = (tracking.population.spread**2).sum(axis=0)
    found = {}
    for index, shot in enumerate(SHOTS):
        shooters = np.unique(panel.player[panel.attempts[:, index] > 0])
        expected = tracking.expected[shooters, index] if shooters.size else np.zeros(1)
        variance = resting[index] + expected.var() + league.season_variance[-1, index]
        found[shot] = (float(league.by_season[-1, index] + expected.mean()), float(variance**0.5))
    return found


def _keys(tracking: Tracking, rows: Ints) -> pl.DataFrame:
    panel = tracking.panel
    season = pl.Series("season", panel.steps.labels).gather(panel.steps.season[panel.step[rows]])
    return panel.players.select("player_id")[panel.player[rows]].with_columns(season)


def _by_shot(keys: pl.DataFrame, columns: dict[str, Floats]) -> pl.DataFrame:
    """Repeat each key once per shot, beside arrays that have a column per shot."""
    shot = np.tile(np.arange(len(SHOTS)), len(keys))
    return keys[np.arange(len(keys)).repeat(len(SHOTS))].with_columns(
        pl.Series("shot", SHOTS).gather(shot),
        *(pl.Series(name, values.ravel()) for name, values in columns.items()),
    )
