"""What the site shows of a model: its priors, its summary table and its graph."""

from collections.abc import Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from smallsample.inference.gate import mixing
from smallsample.inference.thresholds import TAILS

if TYPE_CHECKING:
    import pymc as pm

# A longer vector is one value per player or per season, and would swamp the table.
LONGEST_SUMMARISED = 8


def describe(model: pm.Model, data: object) -> dict[str, Any]:
    """Its observations are as many as the data says, or else as its observed values."""
    count = getattr(data, "observations", None)
    if not isinstance(count, Integral):
        observed = (model.rvs_to_values[variable] for variable in model.observed_RVs)
        count = sum(values.eval(mode="FAST_COMPILE").size for values in observed)
    return {"observations": int(count), "priors": priors(model), "graph": graph(model)}


def priors(model: pm.Model) -> list[dict[str, str]]:
    from pymc.printing import str_for_dist

    named = set(model.named_vars.values()) - set(model.data_vars)
    texts = {variable.name: str_for_dist(variable, named_vars=named) for variable in model.free_RVs}
    return [
        {"name": name, "distribution": text.removeprefix(f"{name} ~ ")}
        for name, text in texts.items()
    ]


def summary(model: pm.Model, posterior: Mapping[str, np.ndarray]) -> list[dict[str, Any]]:
    """ArviZ's summary of the population-level variables, one row per element."""
    rows = []
    for name, draws in posterior.items():
        dims = model.named_vars_to_dims.get(name, ())
        if "player" in dims or draws[0, 0].size > LONGEST_SUMMARISED:
            continue
        labels = [model.coords.get(dim) for dim in dims] or [None] * (draws.ndim - 2)
        for index in np.ndindex(draws.shape[2:]):
            place = ", ".join(
                str(axis[i] if axis else i) for axis, i in zip(labels, index, strict=True)
            )
            element = draws[:, :, *index]
            lower, upper = np.quantile(element, TAILS)
            numbers = {"mean": element.mean(), "sd": element.std(ddof=1)}
            numbers |= {"lower": lower, "upper": upper, **mixing(element)}
            rows.append(
                {"parameter": f"{name}[{place}]" if place else name}
                | {
                    key: float(value) if np.isfinite(value) else None
                    for key, value in numbers.items()
                }
            )
    return rows


def graph(model: pm.Model) -> dict[str, Any]:
    """The model's variables and which depends on which. Constant data is left out."""
    from pymc.model_graph import ModelGraph
    from pymc.printing import str_for_dist

    kinds = {
        "free": model.free_RVs,
        "deterministic": model.deterministics,
        "observed": model.observed_RVs,
        "potential": model.potentials,
    }
    kind_of = {variable.name: kind for kind, variables in kinds.items() for variable in variables}
    printed = {one.name: str_for_dist(one, include_params=False) for one in model.basic_RVs}
    nodes = [
        {
            "name": name,
            "kind": kind_of[name],
            "distribution": printed.get(name, "").rpartition(" ~ ")[2],
            "dims": [dim for dim in model.named_vars_to_dims.get(name, ()) if dim],
        }
        for name in model.named_vars
        if name in kind_of
    ]
    parents = ModelGraph(model).make_compute_graph()
    edges = [[a, b] for b in kind_of for a in sorted(parents[b]) if a in kind_of]
    sizes = {dim: len(labels) for dim, labels in model.coords.items() if labels is not None}
    return {"nodes": nodes, "edges": edges, "sizes": sizes}
