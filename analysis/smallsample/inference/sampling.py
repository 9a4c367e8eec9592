"""Sampling a posterior until it passes the convergence gate."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from smallsample.errors import SmallSampleError
from smallsample.inference import report
from smallsample.inference.effort import Effort
from smallsample.inference.fit import Fit
from smallsample.inference.gate import Diagnostics, Run, diagnose
from smallsample.inference.guided import DRAWS, Guide, NearNormal

if TYPE_CHECKING:
    import pymc as pm

log = logging.getLogger(__name__)

ATTEMPTS = 3


def build_model[D](name: str, build: Callable[[D], pm.Model], data: D) -> pm.Model:
    import pymc as pm

    from smallsample.inference.nuts import numba_only

    with numba_only():
        model = build(data)
    if not isinstance(model, pm.Model):
        raise SmallSampleError(
            f"The model of the fit '{name}' must return its `pm.Model`, "
            f"and returned {type(model).__name__}."
        )
    if model.discrete_value_vars or not model.free_RVs:
        raise SmallSampleError(
            f"The fit '{name}' needs at least one unknown, and only continuous ones. "
            "Give a discrete variable `observed` values, or sum it out."
        )
    return model


def sample_guided(name: str, posterior: NearNormal, seed: int) -> Fit | None:
    """None if it fails the gate twice."""
    log.info("Fitting %s to %s rows", name, f"{posterior.observations:,}")
    guide = Guide(posterior)
    for draws in (DRAWS, 2 * DRAWS):
        run = guide.run(draws, seed)
        vector, *_derived = run.posterior
        diagnostics = _diagnose(run, [vector])
        if not (failures := ", ".join(diagnostics.failures())):
            about = {"sampler": "guided", "observations": posterior.observations}
            return _passed(name, posterior, run, diagnostics, about | posterior.describe())
        log.info("Sampling %s again with more effort: %s", name, failures)
    return None


def sample_with_nutpie(name: str, model: pm.Model, data: object, effort: Effort, seed: int) -> Fit:
    from smallsample.inference.nuts import compile_model, run_chains

    about = {"sampler": "nutpie"} | report.describe(model, data)
    log.info("Fitting %s to %s rows", name, f"{about['observations']:,}")
    compiled = compile_model(model)
    for attempt in range(1, ATTEMPTS + 1):
        try:
            run = run_chains(compiled, effort, seed)
        except RuntimeError as error:
            cause = str(error).strip().splitlines()[0]
            raise SmallSampleError(
                f"The fit '{name}' could not be sampled ({cause}). "
                "Check that its data is possible under the model."
            ) from error
        diagnostics = _diagnose(run, (variable.name for variable in model.free_RVs))
        if not (failures := ", ".join(diagnostics.failures())):
            named = {key: run.posterior[key] for key in model.named_vars if key in run.posterior}
            return _passed(name, model, replace(run, posterior=named), diagnostics, about)
        if attempt < ATTEMPTS:
            log.info("Sampling %s again with more effort: %s", name, failures)
            effort = effort.increased(narrow_miss=diagnostics.passes_but_for_r_hat())
    raise SmallSampleError(
        f"The fit '{name}' did not converge in {ATTEMPTS} tries of growing effort: {failures}. "
        "Nothing from it is published. Reparameterise the model or tighten its priors."
    )


def _diagnose(run: Run, sampled: Iterable[str]) -> Diagnostics:
    return diagnose({name: run.posterior[name] for name in sampled}, run.sample_stats["diverging"])


def _passed(
    name: str,
    model: pm.Model | NearNormal,
    run: Run,
    diagnostics: Diagnostics,
    about: dict[str, Any],
) -> Fit:
    log.info(
        "Fitted %s in %.1f s: R-hat %.3f, ESS %.0f",
        *(name, run.seconds, diagnostics.r_hat, diagnostics.ess_bulk),
    )
    chains, draws = run.sample_stats["diverging"].shape
    return Fit(
        posterior=run.posterior,
        sample_stats=run.sample_stats,
        dims={key: list(dims) for key, dims in model.named_vars_to_dims.items()},
        coords={dim: np.asarray(labels).tolist() for dim, labels in model.coords.items() if labels},
        seconds=run.seconds,
        report={
            "name": name,
            "chains": chains,
            "draws": draws,
            **asdict(diagnostics),
            "summary": report.summary(model, run.posterior),
            **about,
        },
    )
