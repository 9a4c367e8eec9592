"""The fingerprint of a built PyMC model.

Its graph holds every prior, constant and datum that went into it, wherever they came from.
"""

import pickle
import sys
from collections.abc import Sequence
from types import FunctionType
from typing import Any

import pymc as pm
from pytensor.compile import SharedVariable
from pytensor.graph import Constant, Op, Variable, ancestors
from pytensor.graph.fg import AbstractFunctionGraph
from pytensor.graph.op import HasMultipleInnerGraph

from smallsample.inference.fit_key import LIBRARIES, Hasher
from smallsample.inference.nuts import numba_only


def model_key(model: pm.Model) -> str:
    """Raises `PicklingError` for a model that calls Python code which its graph does not show."""
    with numba_only():
        named = model.replace_rvs_by_values([*model.free_RVs, *model.deterministics])
        graph = _graph(model.value_vars, [model.logp(), *named])
    starts = [model.rvs_to_initial_values[free] for free in model.free_RVs]
    labels = [list(model.named_vars), model.named_vars_to_dims, model.coords]
    return GraphHasher.digest([graph, starts, Hasher.digest(labels)])


class GraphHasher(Hasher):
    def persistent_id(self, value: Any) -> object:
        match value:
            case AbstractFunctionGraph():
                return _graph(value.inputs, value.outputs)
            case Variable():
                return _graph([], [value])
            case Op():
                return type(value), _settings(value)
            case FunctionType() | type():
                return _library_name(value)
        return super().persistent_id(value)


def _library_name(definition: type | FunctionType) -> str:
    """A name stands for code only in a library whose version is in the key."""
    name = f"{definition.__module__}.{definition.__qualname__}"
    is_known = name.partition(".")[0] in {*LIBRARIES, *sys.stdlib_module_names}
    if not is_known or (isinstance(definition, FunctionType) and definition.__closure__):
        raise pickle.PicklingError(f"it calls {name}")
    return name


def _settings(op: Any) -> object:
    if hasattr(op, "__props__") and not isinstance(op, HasMultipleInnerGraph):
        return [getattr(op, name) for name in op.__props__]
    return vars(op)


def _graph(inputs: Sequence[Variable], outputs: Sequence[Variable]) -> list[object]:
    """Each variable in turn, with the places of those that it is computed from."""
    variables = [*inputs, *ancestors(outputs, blockers=inputs)]
    place = {variable: number for number, variable in enumerate(variables)}

    def described(variable: Any) -> object:
        if node := variable.owner:
            return node.op, variable.index, [place[one] for one in node.inputs]
        if isinstance(variable, SharedVariable):
            return variable.get_value(borrow=True)
        return variable.data if isinstance(variable, Constant) else None

    steps = [(variable.type, described(variable)) for variable in variables]
    return [steps, [place[one] for one in (*inputs, *outputs)]]
