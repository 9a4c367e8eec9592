"""How forecasts are judged. Everything here reads only the table that readers can download."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import expit, logit, ndtri, xlog1py, xlogy
from scipy.stats import binom

from smallsample.inference.thresholds import TAILS
from smallsample.models.skill.logit_normal import REACH
from smallsample.models.skill.panel import Floats

PER_NAT = 1000
SLICES = 48
CALIBRATION_BINS = 10


def log_likelihood(rate: Floats, made: Floats, attempts: Floats) -> Floats:
    return np.asarray(xlogy(made, rate) + xlog1py(attempts - made, -rate), dtype=float)


def gain(forecasts: pl.DataFrame, column: str, over: str, by: Sequence[str]) -> pl.DataFrame:
    """How much better one column of rates forecast than another, and the standard error.

    In thousandths of a nat per attempt. A player's shots count at several cuts, so the error is
    clustered by player.
    """
    made, attempts = forecasts["made"].to_numpy(), forecasts["attempts"].to_numpy()
    ours, theirs = (log_likelihood(forecasts[c].to_numpy(), made, attempts) for c in (column, over))
    return _per_attempt(forecasts.with_columns(total=PER_NAT * (ours - theirs)), by, "score")


def bias(forecasts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """The rate that was shot less the rate that was forecast, and its standard error."""
    excess = pl.col("made") - pl.col("mean") * pl.col("attempts")
    return _per_attempt(forecasts.with_columns(total=excess), by, "bias")


def _per_attempt(rows: pl.DataFrame, by: Sequence[str], name: str) -> pl.DataFrame:
    total, attempts = pl.col("total"), pl.col("attempts")
    ratio = total.sum() / attempts.sum()
    error = ((total - ratio * attempts) ** 2).sum().sqrt() / attempts.sum()
    return (
        rows.filter(attempts > 0)
        .group_by(*by, "player_id", maintain_order=True)
        .agg(total.sum(), attempts.sum())
        .group_by(by)
        .agg(ratio.alias(name), error.alias(f"{name}_se"), attempts.sum())
        .sort(by)
    )


def coverage(forecasts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """How often the number made fell within its predictive interval.

    Counts are whole, so one at the edge is partly inside. It counts as that part, which is the
    average of the usual randomised rule.
    """
    rows = forecasts.filter(pl.col("attempts") > 0)
    made, attempts, lower, upper = rows.select("made", "attempts", "lower", "upper").to_numpy().T
    centre, sd = (logit(upper) + logit(lower)) / 2, (logit(upper) - logit(lower)) / (2 * REACH)
    slices = ndtri((np.arange(SLICES) + 0.5) / SLICES)
    rates = expit(centre + sd * slices[:, None] / slices.std())
    below = np.mean(binom.cdf(made - 1, attempts, rates), axis=0)
    exactly = np.mean(binom.pmf(made, attempts, rates), axis=0)
    inside = np.minimum(below + exactly, TAILS[1]) - np.maximum(below, TAILS[0])
    held = inside.clip(0) / np.maximum(exactly, 1e-300)
    return rows.with_columns(held=held).group_by(by).agg(pl.mean("held")).sort(by)


def calibration(forecasts: pl.DataFrame) -> pl.DataFrame:
    """Forecast against outcome, in bins of the forecast that hold equal numbers of attempts."""
    attempts = pl.col("attempts")
    place = ((attempts.cum_sum() - attempts / 2) / attempts.sum()).over("shot")
    binned = (
        forecasts.filter(attempts > 0)
        .sort("mean", maintain_order=True)
        .with_columns(bin=(place * CALIBRATION_BINS).floor().cast(pl.Int64) + 1)
    )
    means = binned.group_by("shot", "bin").agg(pl.col("mean").dot("attempts") / attempts.sum())
    observed = pl.col("mean") + pl.col("bias")
    return (
        bias(binned, ["shot", "bin"])
        .join(means, on=["shot", "bin"], maintain_order="left")
        .select(
            "shot",
            "bin",
            "attempts",
            "mean",
            observed=observed,
            lower=observed - REACH * pl.col("bias_se"),
            upper=observed + REACH * pl.col("bias_se"),
        )
    )
