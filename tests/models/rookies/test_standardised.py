import numpy as np
import pytensor.tensor as pt
import pytest

from smallsample.inference.nuts import numba_only
from smallsample.models.rookies.hierarchical import first_rate, second_rate

MADE, ATTEMPTS = np.array([0, 1, 128]), np.array([0, 1, 192])


@pytest.mark.parametrize(
    ("transform", "parameters"),
    [
        (first_rate(MADE, ATTEMPTS), (20.0, 9.0)),
        (second_rate(MADE, ATTEMPTS), (0.75, 0.05, 0.0, 1.0)),
        (second_rate(MADE, ATTEMPTS), (1.04, 0.02, 0.0, 1.0)),
    ],
    ids=["beta", "truncated", "mean beyond the bound"],
)
def test_the_change_of_coordinates_leaves_the_posterior_alone(transform, parameters):
    inputs = (None, None, *(pt.constant(x, dtype="float64") for x in parameters))
    z, step = pt.constant(np.array([-2.0, 0.3, 2.5])), 1e-6
    rate = transform.backward(z, *inputs)
    slope = (
        (transform.backward(z + step, *inputs) - transform.backward(z - step, *inputs)) / step / 2
    )
    with numba_only():
        assert transform.forward(rate, *inputs).eval() == pytest.approx(z.data)
        log_jacobian = transform.log_jac_det(z, *inputs).eval()
        assert np.exp(log_jacobian) == pytest.approx(slope.eval(), rel=1e-5)
