"""One pass over the data with given parameters: all that estimates and forecasts are read from."""

from dataclasses import dataclass

import numpy as np

from smallsample.models.skill.filtering import Filtered, run_filter
from smallsample.models.skill.horizon import Horizon, find_horizon
from smallsample.models.skill.league import LeagueLevel, league_level
from smallsample.models.skill.panel import Floats, Panel
from smallsample.models.skill.population import Population
from smallsample.models.skill.traits import Traits


@dataclass(frozen=True)
class Tracking:
    panel: Panel
    population: Population
    horizon: Horizon
    league: LeagueLevel
    traits: Traits
    usage: Floats
    expected: Floats
    """What each player's traits suggest, in logits from the league."""
    filtered: Filtered


def track(panel: Panel, population: Population, today: float) -> Tracking:
    horizon = find_horizon(panel.steps, today)
    league = league_level(panel, horizon.year, horizon.days_in)
    traits, everyone = Traits(panel), np.arange(len(panel.players))
    usage = traits.usage()
    # Traits hold for the whole career, so that only made and missed shots can show a change.
    table = traits.table(everyone, usage[panel.rows_before(everyone, len(panel.steps.season))])
    expected = population.expected(table)
    filtered = run_filter(panel, population, league.by_step, expected)
    return Tracking(panel, population, horizon, league, traits, usage, expected, filtered)
