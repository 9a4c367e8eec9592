"""Which seasons the population is fitted to, and the fit itself."""

from dataclasses import dataclass, replace

import polars as pl

from smallsample.errors import MissingDataError
from smallsample.inference.sampler import Effort, Fit, Sampler
from smallsample.models.skill.model import skill_model
from smallsample.models.skill.panel import make_panel
from smallsample.models.skill.population import Population, describe_priors
from smallsample.models.skill.training import make_training
from smallsample.tallies import Tallies

MOST_SEASONS = 6
"""Enough to tell the slow part from the permanent one, and few enough to be of one era."""
FEWEST_SEASONS = 2
"""It takes two to see what a summer does."""
EFFORT = Effort(draws=600, tune=80)


@dataclass(frozen=True)
class SkillFit:
    fit: Fit
    population: Population
    """The posterior mean, which the filter runs with."""


def training_seasons(tallies: Tallies) -> Tallies:
    """The seasons before the latest, so that a new day refits nothing; all, if they are too few."""
    years = tallies.periods["year"].unique().sort().to_list()
    if len(years) > FEWEST_SEASONS:
        years = years[:-1][-MOST_SEASONS:]
    chosen = pl.col("year").is_in(years)
    return replace(
        tallies, periods=tallies.periods.filter(chosen), shots=tallies.shots.filter(chosen)
    )


def fit_skill(tallies: Tallies, sampler: Sampler) -> SkillFit:
    panel = make_panel(training_seasons(tallies))
    if not panel.attempts.any():
        raise MissingDataError("The skill model needs a three or a free throw; the data has none.")
    seasons = "…".join(dict.fromkeys([panel.steps.labels[0], panel.steps.labels[-1]]))
    fit = sampler.fit(f"skill {seasons}", skill_model, make_training(panel), EFFORT)
    # PyMC sees one vector, and would print its prior as one line with no numbers.
    fit.report["priors"] = describe_priors()
    return SkillFit(fit, Population.from_vector(fit.draws("theta").mean(axis=0)))


def population_at_mode(tallies: Tallies) -> Population:
    """The posterior's mode, with no sampling: for simulations, which fit many leagues."""
    from smallsample.models.skill.likelihood import find_mode

    training = make_training(make_panel(training_seasons(tallies)))
    return Population.from_vector(find_mode(training).vector)
