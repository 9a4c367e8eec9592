"""What PyMC needs to sample the skill model: its likelihood as an Op, and a change of axes."""

from collections.abc import Callable, Sequence
from typing import Any

import numba
import numpy as np
import pytensor.tensor as pt
from pymc.logprob.transforms import Transform
from pytensor.graph import Apply, Op
from pytensor.link.numba.dispatch import numba_funcify

from smallsample.models.skill.data.panel import Floats


class LogLikelihood(Op):
    """Wraps a function that returns a value and its gradient, so that both cost one call."""

    def __init__(self, function: Callable[[Floats], tuple[float, Floats]]) -> None:
        self.function = function

    def make_node(self, vector: Any) -> Apply:
        return Apply(self, [pt.as_tensor(vector)], [pt.dscalar(), pt.dvector()])

    def perform(self, node: Apply, inputs: Sequence[Floats], outputs: Any) -> None:
        value, outputs[1][0] = self.function(inputs[0])
        outputs[0][0] = np.asarray(value)

    def pullback(self, inputs: Any, outputs: Any, cotangents: Any) -> list[Any]:
        return [cotangents[0] * outputs[1]]


@numba_funcify.register(LogLikelihood)
def _call_from_numba(op: LogLikelihood, **_: object) -> Any:
    function = op.function

    # Calling out to the filter, compiled once, spares compiling it again into each fit.
    @numba.njit
    def call(vector: Floats) -> tuple[Floats, Floats]:
        with numba.objmode(value="float64", gradient="float64[::1]"):
            value, gradient = function(vector)
        return np.asarray(value), gradient

    return call


class Whiten(Transform):
    """Lets NUTS move on axes where the posterior is nearly a standard normal."""

    name = "whitened"
    ndim_supp = 1

    def __init__(self, centre: Floats, root: Floats) -> None:
        self.centre, self.root = centre, root

    def forward(self, value: Any, *inputs: Any) -> Any:
        return (np.linalg.inv(self.root) * (value - self.centre)).sum(axis=-1)

    def backward(self, value: Any, *inputs: Any) -> Any:
        return self.centre + (self.root * value).sum(axis=-1)

    def log_jac_det(self, value: Any, *inputs: Any) -> Any:
        return pt.as_tensor(np.linalg.slogdet(self.root).logabsdet)
