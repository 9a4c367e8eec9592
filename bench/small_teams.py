"""How often intervals hold the truth on simulated teams of 12, each sampled as a build does."""

import polars as pl
from bench.measuring import Rows, Workshop
from tests.models.skill.simulated import BOX, held, now_beside_truth, simulate_team

from smallsample.inference.sampler import Sampler
from smallsample.models.skill import fit_skill

TEAMS = 24


def measure(_: Workshop) -> Rows:
    teams = map(simulate_team, range(TEAMS))
    rows = pl.concat(
        now_beside_truth(team, fit_skill(team.tallies, Sampler(None, 1))) for team in teams
    )
    for shot in BOX:
        share = held(rows.filter(shot=shot), "skill")
        verdict = "meets" if 0.85 <= share <= 0.95 else "MISSES"
        yield shot, f"{share:.1%} of {12 * TEAMS}", f"{verdict} 85% to 95%"
