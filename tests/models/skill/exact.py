"""The model written out in full, with no filter, to check the filter against."""

import numpy as np
from scipy.special import log_expit


def prior_draws(careers, population, player, normals):
    """His rows, and draws of his skill and of his logit with form: draw, row, shot."""
    rows = np.flatnonzero(careers.player == player)
    steps, step, loading = careers.steps, careers.step[rows], careers.loading[rows]
    clock = population.fade @ [steps.day[step] / 365.25, steps.year[step]]
    permanent, slow = population.covariance
    permanent = permanent + np.diag(
        (careers.variance_traits[player] * population.extra).sum(axis=0)
    )
    kept = np.exp(-np.abs(clock[:, None] - clock))
    covariance = np.kron(np.ones_like(kept), permanent) + np.kron(kept, slow)
    own, form = normals[:, : 2 * len(covariance)].reshape(len(normals), 2, -1).swapaxes(0, 1)
    own = (own @ np.linalg.cholesky(covariance).T).reshape(len(normals), len(rows), -1)
    skill = careers.base[rows] + np.matvec(loading, own + careers.traits[rows] @ population.effect)
    days = np.maximum(steps.last_day[step] - steps.first_day[step] + 1, 15)
    form = form.reshape(own.shape) * np.sqrt(np.outer(15 / days, population.form))
    return rows, skill, skill + np.matvec(loading, form)


def log_likelihoods(careers, rows, logits):
    made, missed = careers.made[rows], (careers.attempts - careers.made)[rows]
    return (made * logits + (made + missed) * log_expit(-logits)).sum(axis=(1, 2))
