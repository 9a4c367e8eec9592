"""How forecasts are judged. Everything here reads only the table that readers can download."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import xlog1py, xlogy
from scipy.stats import betabinom, binom

from smallsample.inference.thresholds import TAILS
from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.filter.logit_normal import REACH

PER_NAT = 1000
CALIBRATION_BINS = 10


def log_likelihood(rate: Floats, made: Floats, attempts: Floats) -> Floats:
    return np.asarray(xlogy(made, rate) + xlog1py(attempts - made, -rate), dtype=float)


def gain(
    forecasts: pl.DataFrame, column: str, over: str, by: Sequence[str], cluster: str = "player_id"
) -> pl.DataFrame:
    """How much better one column of rates forecast than another, and the standard error.

    In thousandths of a nat per attempt. A player's shots count at several cuts, so the error is
    clustered by player, or by team.
    """
    made, attempts = forecasts["made"].to_numpy(), forecasts["attempts"].to_numpy()
    ours, theirs = (log_likelihood(forecasts[c].to_numpy(), made, attempts) for c in (column, over))
    return _per_attempt(
        forecasts.with_columns(total=PER_NAT * (ours - theirs)), by, "score", cluster
    )


def bias(forecasts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """The rate that was shot less the rate that was forecast, and its standard error."""
    excess = pl.col("made") - pl.col("mean") * pl.col("attempts")
    return _per_attempt(forecasts.with_columns(total=excess), by, "bias", "player_id")


def _per_attempt(rows: pl.DataFrame, by: Sequence[str], name: str, cluster: str) -> pl.DataFrame:
    total, attempts = pl.col("total"), pl.col("attempts")
    ratio = total.sum() / attempts.sum()
    error = ((total - ratio * attempts) ** 2).sum().sqrt() / attempts.sum()
    return (
        rows.filter(attempts > 0)
        .group_by(*by, cluster, maintain_order=True)
        .agg(total.sum(), attempts.sum())
        .group_by(by)
        .agg(ratio.alias(name), error.alias(f"{name}_se"), attempts.sum())
        .sort(by)
    )


def typical_miss(column: str) -> pl.Expr:
    """How far a column of rates was from what was shot, on average over the attempts."""
    return (pl.col("made") - pl.col(column) * pl.col("attempts")).abs().sum() / pl.sum("attempts")


def miss_by_luck(forecasts: pl.DataFrame) -> pl.Series:
    """The makes by which each forecast would miss on average, were it exactly the true rate."""
    rate, attempts = forecasts.select("mean", "attempts").to_numpy().T
    above = np.floor(rate * attempts) + 1
    # De Moivre's formula for the binomial's mean absolute deviation.
    return pl.Series(2 * above * (1 - rate) * binom.pmf(above, attempts, rate))


def with_ranges(forecasts: pl.DataFrame) -> pl.DataFrame:
    """Add the range of makes that each forecast implies, given the attempts, and whether it held.

    Counts are whole, so one at the edge is partly inside. `held` is that part, which is the
    average of the usual randomised rule. All three are null where there was no attempt.
    """
    # In slices, since every possible count of every forecast gets a number.
    ranges = pl.concat(map(_ranges, forecasts.iter_slices(2000)))
    return forecasts.hstack(ranges).with_columns(
        pl.when(pl.col("attempts") > 0).then(pl.col(ranges.columns))
    )


def _ranges(forecasts: pl.DataFrame) -> pl.DataFrame:
    """From the beta-binomial whose rate has the forecast's mean and its interval's width."""
    made, attempts = forecasts.select("made", "attempts").to_numpy().T
    mean, lower, upper = forecasts.select("mean", "lower", "upper").to_numpy().T
    size = mean * (1 - mean) / ((upper - lower) / (2 * REACH)) ** 2 - 1
    row = np.arange(len(made)).repeat(attempts + 1)
    starts = (attempts + 1).cumsum() - attempts - 1
    counts = np.arange(len(row)) - starts[row]
    chance = betabinom.pmf(counts, attempts[row], (mean * size)[row], ((1 - mean) * size)[row])
    up_to = chance.cumsum()
    up_to -= (up_to - chance)[starts][row]
    least, most = (np.add.reduceat(up_to < tail, starts) for tail in TAILS)
    top, exactly = up_to[starts + made], chance[starts + made]
    inside = np.minimum(top, TAILS[1]) - np.maximum(top - exactly, TAILS[0])
    held = (inside / np.maximum(exactly, 1e-300)).clip(0, 1)
    return pl.DataFrame({"made_lower": least, "made_upper": most, "held": held})


def coverage(forecasts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """How often the number made fell within its range."""
    ranged = forecasts if "held" in forecasts.columns else with_ranges(forecasts)
    return ranged.drop_nulls("held").group_by(by).agg(pl.mean("held")).sort(by)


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
