"""Which seasons the population is fitted to, and the fit itself."""

from dataclasses import dataclass

import numpy as np

from smallsample.errors import MissingDataError
from smallsample.inference.sampler import Effort, Fit, Sampler
from smallsample.models.skill.data.careers import Careers, History
from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.data.skills import Skills
from smallsample.models.skill.filter.population import Parameters, Population
from smallsample.models.skill.fitting.direct import DirectPosterior
from smallsample.models.skill.fitting.mode import Mode
from smallsample.models.skill.fitting.model import skill_model
from smallsample.tallies import Tallies

MOST_SEASONS = 6
"""Enough to tell the slow part from the permanent one, and few enough to be of one era."""
FEWEST_SEASONS = 2
"""It takes two to see what a summer does."""
EFFORT = Effort(draws=1000, tune=60, target_accept=0.75, near_normal=True)
"""For nutpie, which samples the PyMC model if the guided sampler fails the gate."""
CARRIED_DRAWS = 128


@dataclass(frozen=True, eq=False)
class SkillFit:
    skills: Skills
    population: Population
    """At the posterior mean."""
    draws: tuple[Population, ...] = ()
    """From the posterior, to carry its uncertainty into the estimates."""


def sample_population(tallies: Tallies, sampler: Sampler) -> Fit:
    skills = modelled_skills(tallies)
    careers, seasons = training_seasons(tallies, skills)
    fit = sampler.fit(f"skill {seasons}", skill_model, careers, EFFORT, guided=DirectPosterior)
    # PyMC sees one vector, and would print its prior as one line with no numbers.
    fit.report["priors"] = Parameters(skills).describe_priors()
    return fit


def fit_skill(tallies: Tallies, sampler: Sampler) -> SkillFit:
    draws = sample_population(tallies, sampler).draws("theta")
    carried = np.random.default_rng(sampler.seed).permutation(draws)[:CARRIED_DRAWS]
    return _skill_fit(modelled_skills(tallies), draws.mean(axis=0), carried)


def approximate_skill(tallies: Tallies, skills: Skills, rng: np.random.Generator) -> SkillFit:
    """The normal at the posterior's mode, with no sampling: for simulations of many leagues."""
    mode = Mode(training_seasons(tallies, skills)[0])
    draws = mode.vector + rng.normal(size=(CARRIED_DRAWS, len(mode.vector))) @ mode.root.T
    return _skill_fit(skills, mode.vector, draws)


def modelled_skills(tallies: Tallies) -> Skills:
    skills = Skills.of(tallies.recorded_shots)
    if not skills.shots:
        raise MissingDataError("The skill model needs a shot; the data has no attempt of any.")
    return skills


def training_tallies(tallies: Tallies, skills: Skills) -> Tallies:
    """The seasons before the latest, so that a new day refits nothing.

    The latest is added where the others are too few, or lack one of its shots.
    """
    years = tallies.periods["year"].unique().sort()
    if len(years) > FEWEST_SEASONS:
        earlier = tallies.before_season(years[-1])
        if Skills.of(earlier.recorded_shots) == skills:
            return earlier
    return tallies


def training_seasons(tallies: Tallies, skills: Skills) -> tuple[Careers, str]:
    """The last of those seasons as the model reads them, and what they are called."""
    tallies = training_tallies(tallies, skills)
    history = History(tallies, skills, tallies.as_of)
    labels = list(history.panel.labels.values())[-MOST_SEASONS:]
    return history.in_blocks(MOST_SEASONS), "…".join(dict.fromkeys([labels[0], labels[-1]]))


def _skill_fit(skills: Skills, centre: Floats, draws: Floats) -> SkillFit:
    population = Parameters(skills).population
    return SkillFit(skills, population(centre), tuple(map(population, draws)))
