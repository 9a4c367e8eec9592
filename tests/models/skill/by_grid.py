"""The reference for the filter's update and the browser's."""

import numpy as np
from scipy.special import expit, log_expit

from smallsample.inference.thresholds import TAILS


def update_skill(logit_mean, logit_sd, made, attempts):
    """The mean and interval of a rate after new shots, by integration on a fine grid."""
    low, high = logit_mean - 12 - 8 * logit_sd, logit_mean + 12 + 8 * logit_sd
    for _ in range(2):  # The first pass finds where the mass lies, and the second measures it.
        logits, width = np.linspace(low, high, 4001, retstep=True)
        log_density = made * log_expit(logits) + (attempts - made) * log_expit(-logits)
        log_density -= ((logits - logit_mean) / logit_sd) ** 2 / 2
        mass = np.exp(log_density - log_density.max())
        held = logits[mass > 1e-12]
        low, high = held[0] - width, held[-1] + width
    mass /= mass.sum()
    lower, upper = expit(np.interp(TAILS, mass.cumsum() - mass / 2, logits))
    return float(mass @ expit(logits)), float(lower), float(upper)
