"""The skill model's answers as tables: the forecast, skill now, each season, and the career."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.estimates.seasons import Seasons
from smallsample.models.skill.estimates.tracking import Tracking, track
from smallsample.models.skill.filter.logit_normal import describe_rate
from smallsample.models.skill.fitting.fit import SkillFit
from smallsample.tallies import Tallies


@dataclass(frozen=True)
class Estimates:
    """Tables with one row per shot, and rates as fractions, all as in the regular season."""

    shots: tuple[str, ...]
    now: pl.DataFrame
    """Everyone who has played: today if he is active, else at his last game."""
    seasons: pl.DataFrame
    """Skill in each season, and its change against the league since the last that he played."""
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
    tracking = track(tallies, skill_fit, as_of)
    rows, history = tracking.ahead, tracking.history
    variance = tracking.variance[rows] + tracking.form[rows] + history.league.ahead_variance
    for error in tracking.parameter_errors(rows):
        variance += error**2
    players = history.panel.players.select(pl.lit(as_of).alias("as_of"), "player_id", "name")
    table = tracking.by_shot(players, describe_rate(tracking.mean[rows], variance))
    return table.drop("logit_mean", "logit_sd")


def estimate_skill(tallies: Tallies, skill_fit: SkillFit) -> Estimates:
    tracking = track(tallies, skill_fit, tallies.as_of)
    panel, league = tracking.history.panel, tracking.history.league
    # Skill is stated at its season's league level, without the wobble of each half-month.
    season = np.r_[panel.steps.season[panel.step], np.full(len(tracking.played), -1)]
    mean = tracking.mean[: len(season)].copy()
    mean[tracking.past] += league.by_season[season[tracking.past]] - league.by_step[panel.step]
    variance = tracking.variance[: len(season)] + league.season_variance[season]
    seasons = Seasons(tracking, mean)
    for error in tracking.parameter_errors(slice(len(season))):
        variance += error**2
        seasons.add_error(error)

    rows = seasons.rows
    days = pl.Series("date", panel.steps.last_day[panel.step[rows]]).cast(pl.Int32).cast(pl.Date)
    career = tracking.by_shot(
        panel.keys(rows).with_columns(days), describe_rate(mean[rows], variance[rows])
    )
    now = _now(tracking, mean, variance, seasons, tallies.active_players())
    return Estimates(
        shots=panel.skills.shots,
        now=now,
        seasons=seasons.table(),
        career=career.drop("logit_mean", "logit_sd"),
        newcomer=_newcomer(
            tracking, mean[tracking.today.start :], variance[tracking.today.start :]
        ),
        season_over=tracking.history.horizon.season_over,
    )


def _now(
    tracking: Tracking, mean: Floats, variance: Floats, seasons: Seasons, active: list[str]
) -> pl.DataFrame:
    panel, played = tracking.history.panel, tracking.played
    ids = panel.players.select("player_id")[played]
    last = np.full(len(panel.players), -1)
    np.maximum.at(last, panel.player[seasons.rows], seasons.rows)
    current = ids["player_id"].is_in(active).to_numpy() | (last[played] < 0)
    rows = np.where(current, tracking.today.start + np.arange(len(played)), last[played])
    share = tracking.space.prior_share(tracking.population)[rows]
    shares = {"prior_share": share, "earlier_share": tracking.earlier_share()[rows].clip(0, share)}
    return tracking.by_shot(ids, describe_rate(mean[rows], variance[rows]) | shares)


def _newcomer(tracking: Tracking, mean: Floats, variance: Floats) -> dict[str, tuple[float, float]]:
    """He is like any who take that shot, and no better known than traits would make him."""
    panel = tracking.history.panel
    loading = tracking.space.careers.loading[tracking.today].mean(axis=0)
    least = np.vecdot(loading @ tracking.population.covariance.sum(axis=0), loading)
    found = {}
    for column, shot in enumerate(panel.skills.shots):
        shooters = np.isin(tracking.played, panel.player[panel.attempts[:, column] > 0])
        logits = mean[shooters, column]
        total = max(logits.var() + variance[shooters, column].mean(), least[column])
        found[shot] = (float(logits.mean()), float(total**0.5))
    return found
