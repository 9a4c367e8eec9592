"""The log-likelihood of each observation under each draw, which ArviZ compares models by."""

from collections.abc import Mapping

import numpy as np
import pymc as pm
import xarray as xr
from arviz_base import from_dict

from smallsample.inference.nuts import numba_only


def pointwise_groups(
    model: pm.Model, posterior: Mapping[str, np.ndarray]
) -> dict[str, dict[str, np.ndarray]]:
    """ArviZ's `log_likelihood` and `observed_data`."""
    draws = from_dict({"posterior": {free.name: posterior[free.name] for free in model.free_RVs}})
    with numba_only():
        found = pm.compute_log_likelihood(
            draws,
            model=model,
            extend_inferencedata=False,
            progressbar=False,
            compile_kwargs={"mode": "NUMBA"},
        )
        observed = {one.name: model.rvs_to_values[one].eval() for one in model.observed_RVs}
    return {
        "log_likelihood": {name: found[name].to_numpy() for name in observed},
        "observed_data": observed,
    }


def with_one_likelihood(trace: xr.DataTree) -> xr.DataTree:
    """Several observed variables' log-likelihoods end to end, so that `az.loo` scores them all."""
    if "log_likelihood" in trace.children and len(trace.log_likelihood.data_vars) > 1:
        parts = [part.to_numpy() for part in trace.log_likelihood.data_vars.values()]
        joined = np.concatenate([part.reshape(*part.shape[:2], -1) for part in parts], axis=-1)
        # A value that no parameter bears on tells no two models apart, and ArviZ refuses it.
        joined = joined[..., np.ptp(joined, axis=(0, 1)) > 1e-9]
        coords = {"chain": trace.posterior.chain, "draw": trace.posterior.draw}
        trace["log_likelihood"] = xr.Dataset(
            {"observed": ((*coords, "observation"), joined)},
            coords | {"observation": np.arange(joined.shape[-1])},
        )
    return trace
