"""Compiles the filter into numba's cache. Set-up runs this, so that a first build need not wait."""

import numpy as np

from smallsample.models.skill.filter import kalman


def compile_filter() -> None:
    """By running each of its passes over no careers."""
    first, plane, cells = np.zeros(1, np.int64), *(np.zeros((1,) * n, np.float32) for n in (2, 3))
    wanted = np.zeros((1, 1), np.bool_)
    system = kalman.System(first, plane, plane, cells, first, first, cells, cells, wanted)
    kalman.log_likelihood(system, cells)
    kalman.smooth(system, cells, cells, cells)
    kalman.differentiate(system, cells, cells, cells, cells)
    kalman.sum_covariances(system, plane, plane, cells, cells)


if __name__ == "__main__":
    compile_filter()
