"""Compiling a PyMC model with numba and running nutpie on it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import nutpie
import polars as pl
import pymc as pm
import pytensor
import pytensor.tensor as pt
from pytensor.tensor import _as_tensor_variable
from pytensor.tensor.rewriting import elemwise

from smallsample.inference.effort import Effort
from smallsample.inference.gate import Run

FUSED_OPERANDS = 1024
# Paths of three steps, by an integrator that is exact for a standard normal. There it accepts any
# step, and one of half an orbit would only mirror the last draw; two of these make about a quarter.
NEAR_NORMAL = {"maxdepth": 2, "exact_normal_trajectory": True, "max_step_size": 0.85}
KEPT_STATS = ("diverging", "energy", "logp", "n_steps", "step_size")


@_as_tensor_variable.register(pl.Series)
@_as_tensor_variable.register(pl.DataFrame)
def _polars_as_tensor(rows: pl.Series | pl.DataFrame, *args: Any, **kwargs: Any) -> Any:
    """Lets a model use a polars column wherever PyMC lets it use one of pandas."""
    return pt.as_tensor_variable(rows.to_numpy(writable=True), *args, **kwargs)


@contextmanager
def numba_only() -> Iterator[None]:
    """Keep PyTensor from a C compiler, so that a machine without one gives the same numbers.

    What runs only once, such as the starting point, is interpreted: compiling it takes longer.
    """
    # With fast maths, code compiled just now and code from PyTensor's cache round differently,
    # and the chains then part ways.
    flags = pytensor.config.change_flags(cxx="", mode="FAST_COMPILE", numba__fastmath=False)
    with flags, _fusing_long_loops():
        yield


@contextmanager
def _fusing_long_loops() -> Iterator[None]:
    """Without a compiler PyTensor fuses loops only up to NumPy's limit of 32 operands.

    numba has no such limit, and an unfused graph takes twice as long to compile and to sample.
    PyTensor has no setting for it, so a test checks that this still has its effect.
    """
    usual = elemwise.elemwise_max_operands_fct
    elemwise.elemwise_max_operands_fct = lambda _: FUSED_OPERANDS
    try:
        yield
    finally:
        elemwise.elemwise_max_operands_fct = usual


def compile_model(model: pm.Model) -> Any:
    with numba_only():
        return nutpie.compile_pymc_model(model)


def run_chains(compiled: Any, effort: Effort, seed: int) -> Run:
    started = time.perf_counter()
    settings = asdict(effort)
    settings |= NEAR_NORMAL if settings.pop("near_normal") else {}
    trace = nutpie.sample(compiled, **settings, seed=seed, progress_bar=False, save_warmup=False)
    seconds = time.perf_counter() - started
    posterior = {name: draws.to_numpy() for name, draws in trace.posterior.data_vars.items()}
    return Run(
        posterior, {name: trace.sample_stats[name].to_numpy() for name in KEPT_STATS}, seconds
    )
