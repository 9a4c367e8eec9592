"""Summaries of posterior draws. The draws run along the first axis."""

import numpy as np
import polars as pl

from smallsample.inference.thresholds import CLAIM, TAILS


def interval(draws: np.ndarray) -> np.ndarray:
    """The lower and upper ends of the site's central interval."""
    return np.quantile(draws, TAILS, axis=0)


def estimate(draws: np.ndarray) -> dict[str, float]:
    """One quantity's mean, sd and interval, and the chance that it is above zero."""
    lower, upper = interval(draws)
    return {
        "mean": float(draws.mean()),
        "sd": float(draws.std(ddof=1)),
        "lower": float(lower),
        "upper": float(upper),
        "p_positive": float((draws > 0).mean()),
    }


def estimate_columns(name: str, draws: np.ndarray) -> dict[str, np.ndarray]:
    """Table columns `name`, `name_lower` and `name_upper`, with one row per element."""
    lower, upper = interval(draws)
    return {name: draws.mean(axis=0), f"{name}_lower": lower, f"{name}_upper": upper}


def is_claim[Chance: (np.ndarray, pl.Expr)](chance: Chance) -> Chance:
    """Whether the chance of a gain is high enough, or low enough, to call a change."""
    return (chance > CLAIM) | (chance < 1 - CLAIM)
