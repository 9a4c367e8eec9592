"""Values that models and pages must agree on."""

INTERVAL = 0.90
"""The probability inside every interval on the site."""

TAILS = ((1 - INTERVAL) / 2, (1 + INTERVAL) / 2)

CLAIM = 0.90
"""The chance at which the site calls a change real; one minus it calls a decline."""

MAX_R_HAT = 1.01
MIN_ESS = 400
