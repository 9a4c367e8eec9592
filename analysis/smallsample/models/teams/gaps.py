"""How much of a team's gap from the league is real, and how long that part lasts.

The real gap wanders around zero (an Ornstein-Uhlenbeck process) and each half-month's shots measure
it with noise. A Kalman filter integrates the teams out at every point of a grid of the gap's spread
and half-life, so the posterior needs no sampling.

The noise is binomial times a dispersion, which takes up what passes with the schedule, such as
whose shooters a team happened to meet. Every variance scales with it, so it integrates out too.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl
from scipy.ndimage import zoom
from scipy.special import softmax

from smallsample.basketball.shots import SHOTS
from smallsample.inference.thresholds import TAILS
from smallsample.models.skill.data.horizon import Horizon
from smallsample.models.skill.data.panel import Floats
from smallsample.models.teams.counts import half_months
from smallsample.tallies import Tallies

TYPICAL_SPREAD = 0.02
"""The scale of the half-Cauchy prior on the real gap's sd: teams differ by a point or two."""
TYPICAL_HALF_LIFE = 365.0
"""In days, and known within a factor of about three."""
DISPERSION_WEIGHT = 50
"""The prior that the noise is binomial counts as this many half-months of a team."""
POINTS_AHEAD = 6
FINER = 5

_GRID = np.mgrid[0.05:4:0.1, -2:2.1:0.5]
_PLACE, _LOG_LIFE = (axis.ravel() for axis in _GRID)
SPREAD = 0.005 * np.sinh(_PLACE)
"""Evenly spaced near zero, then a tenth apart, up to 13 points. A cell's width is the cosh."""
HALF_LIFE = TYPICAL_HALF_LIFE * np.exp(_LOG_LIFE)
LOG_PRIOR = np.log(np.cosh(_PLACE) / (1 + (SPREAD / TYPICAL_SPREAD) ** 2)) - _LOG_LIFE**2 / 2


@dataclass(frozen=True)
class Measured:
    """One side and shot. Arrays are (half-month, team), and zero where a team has no gap."""

    teams: pl.Series
    day: Floats
    year: Floats
    attempts: Floats
    gap: Floats
    precision: Floats

    @classmethod
    def of(cls, rows: pl.DataFrame) -> Measured:
        step, team = (rows[key].rank("dense").to_numpy() - 1 for key in ("half", "team"))
        steps = rows.group_by("half").agg(pl.max("year")).sort("half")
        values = np.zeros((3, steps.height, rows["team"].n_unique()))
        values[:, step, team] = rows.select("attempts", "gap", "precision").to_numpy().T
        day = steps["half"].to_physical().to_numpy() - 7.0
        return cls(rows["team"].unique().sort(), day, steps["year"].to_numpy(), *values)


class Gaps:
    """The posterior of one side and shot. Arrays are (grid point, team)."""

    def __init__(self, measured: Measured) -> None:
        self._measured = measured
        self._seasons: dict[int, tuple[Floats, Floats]] = {}
        log_variances, squares = self._filter()
        count = DISPERSION_WEIGHT + np.count_nonzero(measured.precision)
        self._dispersion = (DISPERSION_WEIGHT + squares) / (count - 2)
        self._log_weight = LOG_PRIOR - (log_variances + count * np.log(self._dispersion)) / 2
        self._weight = softmax(self._log_weight)

    def by_season(self) -> pl.DataFrame:
        """Each team's real gap over its attempts in each season, as known at that season's end."""
        return pl.concat(
            self._mixed(*moments).with_columns(year=pl.lit(year, pl.Int64))
            for year, moments in self._seasons.items()
        )

    def ahead(self, horizon: Horizon) -> pl.DataFrame:
        """Each team's mean gap over the games to come, and the dispersion of the noise on it."""
        days = _days_ahead(horizon)
        kept = _kept(days - self._measured.day[-1]).mean(axis=1, keepdims=True)
        among = _kept(days[:, None] - days).mean(axis=(1, 2))[:, None]
        unforeseen = SPREAD[:, None] ** 2 * (among - kept**2)
        gaps = self._mixed(kept * self._mean, kept**2 * self._variance + unforeseen)
        return gaps.with_columns(dispersion=self._weight @ self._dispersion)

    def spread(self) -> pl.DataFrame:
        """The sd among teams of the real gap over a season as long as the latest."""
        return self._summary("spread", np.sqrt(self._dispersion * self._so_far()[2]))

    def real_share(self) -> pl.DataFrame:
        """How much of the variance among teams is real, in a season like the latest."""
        _, _, real, noise = self._so_far()
        return self._summary("share", real / (real + noise))

    def half_life(self) -> pl.DataFrame:
        return self._summary("half_life", HALF_LIFE)

    def lasting_share(self, horizon: Horizon) -> pl.DataFrame:
        """The slope of a typical team's gap to come on its gap in the latest season."""
        days, share, real, noise = self._so_far()
        link = _kept(_days_ahead(horizon)[:, None] - days).mean(axis=1) @ share
        return self._summary("share", SPREAD**2 * link / (real + noise))

    def _so_far(self) -> tuple[Floats, Floats, Floats, float]:
        """The latest season's days, their shares of it, and its gap's real variance and noise."""
        measured = self._measured
        latest = measured.year == measured.year[-1]
        days, precision = measured.day[latest], measured.precision[latest]
        share = precision.sum(axis=1) / precision.sum()
        real = SPREAD**2 * (_kept(days[:, None] - days) @ share @ share)
        return days, share, real, precision.any(axis=0).sum() / precision.sum()

    def _filter(self) -> tuple[Floats, Floats]:
        """Run through time, carrying the season's average gap beside the gap itself."""
        measured, settled = self._measured, SPREAD[:, None] ** 2
        mean = np.zeros((len(SPREAD), len(measured.teams)))
        variance = settled + mean
        fading = _kept(np.diff(measured.day, prepend=measured.day[0]))
        log_variances, squares = np.zeros((2, len(SPREAD)))
        for year in np.unique(measured.year):
            steps = np.flatnonzero(measured.year == year)
            shares = measured.attempts[steps] / measured.attempts[steps].sum(axis=0).clip(1)
            average, doubt, link = np.zeros((3, *mean.shape))
            for step, share in zip(steps, shares, strict=True):
                kept = fading[:, step, None]
                mean, link = kept * mean, kept * link
                variance = settled + kept**2 * (variance - settled)
                average += share * mean
                doubt += share * (2 * link + share * variance)
                link += share * variance

                inflation = 1 + measured.precision[step] * variance
                precision = measured.precision[step] / inflation
                surprise = measured.gap[step] - mean
                pull = precision * surprise
                log_variances += np.log(inflation).sum(axis=1)
                squares += np.vecdot(pull, surprise)
                average += link * pull
                doubt -= link**2 * precision
                mean, variance, link = (
                    mean + variance * pull,
                    variance / inflation,
                    link / inflation,
                )
            self._seasons[int(year)] = average, doubt
        self._mean, self._variance = mean, variance
        return log_variances, squares

    def _mixed(self, mean: Floats, variance: Floats) -> pl.DataFrame:
        gap = self._weight @ mean
        doubt = self._weight @ (self._dispersion[:, None] * variance + (mean - gap) ** 2)
        return pl.DataFrame({"team": self._measured.teams, "gap": gap, "variance": doubt})

    def _summary(self, name: str, values: Floats) -> pl.DataFrame:
        # Many seasons put the posterior on a few points, and its quantiles would jump between them.
        values, weight = _finer(values).clip(0), softmax(_finer(self._log_weight))
        lower, upper = np.quantile(values, TAILS, weights=weight, method="inverted_cdf")
        return pl.DataFrame({name: weight @ values, "lower": lower, "upper": upper})


def fit_gaps(halves: pl.DataFrame) -> dict[tuple[str, str], Gaps]:
    """By side and shot, for those that have two teams to compare. `halves` is `half_months`."""
    made, attempts, league = pl.col("made"), pl.col("attempts"), ("side", "shot", "half")
    everyone = attempts.sum().over(league)
    rate = made.sum().over(league) / everyone
    usual = ((made.sum() + 0.5) / (attempts.sum() + 1)).over("side", "shot", "year")
    # A team is part of the league that it is measured from, which takes some noise off its gap.
    noise = usual * (1 - usual) * (1 / attempts - 1 / everyone)
    rows = halves.with_columns(gap=made / attempts - rate, precision=1 / noise)
    series = rows.filter(attempts < everyone).partition_by("side", "shot", as_dict=True)
    return {(side, shot): Gaps(Measured.of(one)) for (side, shot), one in series.items()}


@lru_cache(maxsize=1)
def league_gaps(
    tallies: Tallies, shots: tuple[str, ...] = tuple(SHOTS)
) -> dict[tuple[str, str], Gaps]:
    """The last are kept, as a team's seasons, its forecast and what lasts all read them."""
    return fit_gaps(half_months(tallies).filter(pl.col("shot").is_in(shots)))


def stack(
    gaps: dict[tuple[str, str], Gaps],
    table: Callable[[Gaps], pl.DataFrame],
    columns: Mapping[str, type],
) -> pl.DataFrame:
    """One table of every side and shot, which has its `columns` even if there are none."""
    tables = (
        table(one).with_columns(side=pl.lit(side), shot=pl.lit(shot))
        for (side, shot), one in gaps.items()
    )
    empty = pl.Schema({"side": str, "shot": str, **columns}).to_frame()
    return pl.concat([empty, *tables], how="diagonal")


def _finer(values: Floats) -> Floats:
    """Between the grid's points, by cubic splines."""
    return zoom(values.reshape(_GRID.shape[1:]), FINER, mode="nearest").ravel()


def _days_ahead(horizon: Horizon) -> Floats:
    return np.linspace(horizon.first_day, horizon.last_day, 2 * POINTS_AHEAD + 1)[1::2]


def _kept(days: Floats) -> Floats:
    """The correlation of a real gap with itself some days apart, at each grid point."""
    return 0.5 ** np.multiply.outer(1 / HALF_LIFE, np.abs(days))
