"""Leagues whose true changes are known, shot on the real attempts, to test claims of change."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.special import expit, logit

from smallsample.basketball.shots import SHOTS
from smallsample.models.posterior import is_claim
from smallsample.models.skill import estimate_skill
from smallsample.models.skill.data.skills import Skills
from smallsample.models.skill.fitting.fit import approximate_skill
from smallsample.models.three_point_change.exact import exact_posterior
from smallsample.models.three_point_change.seasons import both_seasons, two_seasons
from smallsample.tallies import Tallies
from smallsample.tallies.phase import Phase

JUDGED = "three"


@dataclass(frozen=True)
class SimulatedLeague:
    tallies: Tallies
    skills: Skills
    true_change: pl.DataFrame
    """In each player's threes, from the season before the last."""


class Simulation:
    """Every player keeps his real attempts of some shots, in the regular seasons.

    His true rate is drawn from what all his real shots together say of him, so busy shooters stay
    the better ones, and the truth owes nothing to the skill model.
    """

    def __init__(self, tallies: Tallies, shots: tuple[str, ...]) -> None:
        self._tallies, self._skills = replace(tallies, playoffs=Phase()), Skills(shots)
        self._ids, self._player = np.unique(tallies.shots["player_id"], return_inverse=True)
        self._seasons_ago = tallies.shots.select(pl.max("year") - pl.col("year")).to_numpy().ravel()
        self._records = {shot: self._record(shot) for shot in shots}

    def league(self, drift: float, rng: np.random.Generator) -> SimulatedLeague:
        """From each season to the next, every rate takes a step whose sd is `drift`."""
        made, rates = {}, {}
        for shot, (attempts, league_rate, alpha, beta) in self._records.items():
            # Steps are on the logit scale, sized to be `drift` at the league's rate.
            size = (self._seasons_ago.max() + 1, len(self._ids))
            steps = rng.normal(0, drift / (league_rate * (1 - league_rate)), size)
            steps[0] = logit(rng.beta(alpha, beta))
            rates[shot] = expit(steps.cumsum(axis=0))
            chance = rates[shot][self._seasons_ago, self._player]
            made[SHOTS[shot].made] = rng.binomial(attempts, chance)
        change = {
            "player_id": self._ids.tolist(),
            "true_change": rates[JUDGED][0] - rates[JUDGED][1],
        }
        tallies = replace(self._tallies, shots=self._tallies.shots.with_columns(**made))
        return SimulatedLeague(tallies, self._skills, pl.DataFrame(change))

    def _record(self, shot: str) -> tuple[np.ndarray, float, np.ndarray, np.ndarray]:
        """Each row's attempts, the league's rate, and a Beta distribution for each player's."""
        columns = self._tallies.shots.select(SHOTS[shot].made, SHOTS[shot].attempts)
        made, attempts = columns.fill_null(0).to_numpy().T
        totals = (np.bincount(self._player, counts)[:, None] for counts in (made, attempts))
        together = exact_posterior(*totals)
        mean, variance = together.rate[:, 0], together.rate_sd[:, 0] ** 2
        weight = mean * (1 - mean) / variance - 1
        return attempts, made.sum() / attempts.sum(), weight * mean, weight * (1 - mean)


def two_season_changes(league: SimulatedLeague) -> pl.DataFrame:
    """The three-point post's word on everyone with a three in each of the last two seasons."""
    data = two_seasons(both_seasons(league.tallies, league.tallies))
    found = exact_posterior(data.made, data.attempts)
    changes = {"player_id": data.player_ids, "change": found.change, "p_gain": found.p_improved}
    return league.true_change.join(pl.DataFrame(changes), on="player_id", maintain_order="left")


def both_models_changes(league: SimulatedLeague, rng: np.random.Generator) -> pl.DataFrame:
    """That, and the word of the skill model, which is fitted afresh and told nothing."""
    tallies, unrelated = league.tallies, two_season_changes(league)
    seasons = estimate_skill(tallies, approximate_skill(tallies, league.skills, rng)).seasons
    ours = seasons.filter(shot=JUDGED, season=tallies.season).select(
        "player_id", "change", "p_gain"
    )
    skill = unrelated.drop("change", "p_gain").join(ours, on="player_id", maintain_order="left")
    answers = {"two_seasons": unrelated, "skill": skill}
    return pl.concat(rows.with_columns(model=pl.lit(name)) for name, rows in answers.items())


def judge_changes(changes: pl.DataFrame) -> pl.DataFrame:
    """Summarise many leagues' rows, each with its `drift` and `league`, by drift and model."""
    p_gain, true = pl.col("p_gain"), pl.col("true_change")
    sureness = pl.max_horizontal(p_gain, 1 - p_gain)
    claimed = is_claim(p_gain)
    right = pl.when(p_gain > 0.5).then(true > 0).otherwise(true < 0)
    slope = pl.cov("change", "true_change") / pl.var("change")
    return changes.group_by("drift", "model", maintain_order=True).agg(
        leagues=pl.n_unique("league"),
        claims=claimed.sum() / pl.n_unique("league"),
        stated=sureness.filter(claimed).mean(),
        right=right.filter(claimed).mean(),
        slope=pl.when(true.std() > 0).then(slope),
    )
