"""The warm-up model's answers for groups of players and kinds of throw, as differences of rates."""

import numpy as np
import polars as pl
from scipy.special import expit, logit, ndtri

from smallsample.models.warm_up.fitting import WarmUpFit
from smallsample.models.warm_up.matched import log_odds_ratio
from smallsample.models.warm_up.players import gain_in_rate
from smallsample.models.warm_up.trips import PAIRS, count_trips
from smallsample.tallies import Tallies

NORMAL_DRAWS = ndtri((np.arange(1000) + 0.5) / 1000)


def group_gain(counts: pl.DataFrame, fit: WarmUpFit, member: pl.Expr) -> np.ndarray:
    """Draws of the second rate less the first, over the chosen rows of `player_seasons`."""
    chosen = counts.with_columns(chosen=member.fill_null(False))["chosen"].to_numpy()
    splits = counts["splits"].to_numpy() * chosen
    design = splits @ fit.data.splits.design / max(splits.sum(), 1)
    return gain_in_rate(
        fit.effects() @ design, splits.sum() / (counts["trips"].to_numpy() @ chosen)
    )


def spread_between_players(counts: pl.DataFrame, fit: WarmUpFit) -> np.ndarray:
    """Draws of the sd of the warm-up between players, in logits: skill's part and their own."""
    skill = np.cov(fit.data.splits.design[:, -1], aweights=counts["splits"].to_numpy(), ddof=0)
    return np.sqrt(fit.fit.draws("skill") ** 2 * skill + fit.fit.draws("player_sd") ** 2)


def own_spread_in_rate(counts: pl.DataFrame, fit: WarmUpFit) -> np.ndarray:
    """Draws of the sd of players' own warm-ups, beyond skill's part, as a difference of rates."""
    warm_up, spread = fit.fit.draws("warm_up"), fit.fit.draws("player_sd")
    share = counts.select(pl.sum("splits") / pl.sum("trips")).item()
    return (gain_in_rate(warm_up + spread, share) - gain_in_rate(warm_up - spread, share)) / 2


def situations(counts: pl.DataFrame, fit: WarmUpFit) -> dict[str, tuple[int, np.ndarray]]:
    """For each kind of throw that occurs: how many, and draws of its gain over its yardstick."""
    total = counts.select(pl.selectors.integer().sum()).row(0, named=True)
    found = {"second_of_two": (total["trips"], group_gain(counts, fit, pl.lit(True)))}
    for place in ("second", "third") if total["threes"] else ():
        share = (total[f"three_{place}_10"] + total[f"three_{place}_01"]) / total["threes"]
        name = f"{place}_of_three"
        found[name] = total["threes"], gain_in_rate(fit.shift(name), share)
    for kind in ("and_one", "technical"):
        if throws := total[f"{kind}_made"] + total[f"{kind}_missed"]:
            rate = total[f"{kind}_made"] / throws
            found[kind] = throws, rate - expit(logit(rate) - fit.shift(kind))
    return found


def hot_hands(tallies: Tallies, counts: pl.DataFrame, fit: WarmUpFit) -> dict[str, np.ndarray]:
    """Draws of the hot hand's log odds ratio, as more and more of the shooter is taken out."""
    halves = tallies.shots.select("period", "half").unique()
    by_half = count_trips(tallies.trips.join(halves, on="period"), by=["player_id", "half"])

    def measured(rows: pl.DataFrame) -> np.ndarray:
        centre, error = log_odds_ratio(rows.select(PAIRS).to_numpy())
        return centre + error * NORMAL_DRAWS

    return {
        "all_shooters": measured(counts.select(pl.sum(*PAIRS))),
        "same_season": fit.shift("hot_hand"),
        "same_half_month": measured(by_half),
    }


def hot_hand_in_rate(log_ratio: np.ndarray, after_make: float) -> np.ndarray:
    """The rate after a make less that after a miss, for a shooter with the given former."""
    return after_make - expit(logit(after_make) - log_ratio)
