"""The model written out in full, with no filter, to check the filter against."""

import numpy as np


def career_covariance(population, day, year):
    """Of a player's own parts, over (moment, shot)."""
    years_apart, summers = np.abs(day[:, None] - day) / 365.25, np.abs(year[:, None] - year)
    slow, summer, fast = population.fade
    kept = [
        np.ones_like(years_apart),
        np.exp(-slow * years_apart - summer * summers),
        np.exp(-fast * years_apart),
    ]
    return sum(
        np.kron(share, np.outer(spread, spread) * [[1, link], [link, 1]])
        for share, spread, link in zip(kept, population.spread, population.correlation, strict=True)
    )
