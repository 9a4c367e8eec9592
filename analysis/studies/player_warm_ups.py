"""Each player's gain from the first free throw to the second, for the players' pages.

It is apart from `players.py` so that the two run side by side: only this one loads PyMC.
"""

import logging

from smallsample.errors import MissingDataError
from smallsample.models.warm_up import fit_warm_up, player_warm_ups
from smallsample.models.warm_up.fitting import training_tallies
from smallsample.profiles.warm_ups import warm_up_table
from smallsample.study import Study

log = logging.getLogger("smallsample.study")


def run(study: Study) -> None:
    try:
        fit = fit_warm_up(training_tallies(study.tallies), study.sampler)
    except MissingDataError as error:
        log.info("Leaving out first against second free throws: %s", error)
    else:
        study.table("warm_ups", warm_up_table(player_warm_ups(study.tallies, fit)))
