"""The one way to fit a model: nutpie, the convergence gate, and the cache."""

import inspect
import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from smallsample.errors import SmallSampleError
from smallsample.inference import report
from smallsample.inference.effort import Effort
from smallsample.inference.fit import Fit
from smallsample.inference.fit_key import fit_key
from smallsample.inference.gate import Diagnostics, diagnose
from smallsample.project.cache import Cache, fingerprint

if TYPE_CHECKING:
    import pymc as pm

    from smallsample.inference.nuts import Run

__all__ = ["Effort", "Fit", "ModelData", "Sampler"]

log = logging.getLogger(__name__)

ATTEMPTS = 3


class ModelData(Protocol):
    """A frozen dataclass of arrays and plain values: all that a model function reads."""

    @property
    def observations(self) -> int: ...


@dataclass
class Sampler:
    cache: Cache | None
    seed: int
    _by_key: dict[str, Fit] = field(default_factory=dict, init=False, repr=False)

    @property
    def fits(self) -> list[Fit]:
        """Each distinct fit asked for so far."""
        return list(self._by_key.values())

    def fit[D: ModelData](
        self,
        name: str,
        model: Callable[[D], "pm.Model"],
        data: D,
        effort: Effort = Effort(),  # noqa: B008 (it is frozen)
    ) -> Fit:
        """The posterior of `model(data)`, from the cache or sampled now. It has passed the gate."""
        if not Path(inspect.getfile(model)).is_file():
            # A notebook's function has no file to fingerprint, so it is sampled every time.
            key = f"unsaved {len(self._by_key)}"
            return self._by_key.setdefault(key, self._sample(name, model, data, effort))
        key = fit_key(model, name, data, effort, self.seed)
        if key in self._by_key:
            return self._by_key[key]
        if self.cache is None:
            fit = self._sample(name, model, data, effort)
        else:
            # One lock guards a shelf, and a name may hold any character.
            shelf = fingerprint(name)[:16]
            fit = Fit.load(
                self.cache.folder(
                    shelf, key, lambda folder: self._sample(name, model, data, effort).save(folder)
                )
            )
        return self._by_key.setdefault(key, fit)

    def _sample[D: ModelData](
        self, name: str, build: Callable[[D], "pm.Model"], data: D, effort: Effort
    ) -> Fit:
        from smallsample.inference.nuts import numba_only

        log.info("Fitting %s to %s rows", name, f"{data.observations:,}")
        with numba_only():
            model = build(data)
            run, diagnostics = self._run_until_converged(name, model, effort)
        posterior = {key: run.posterior[key] for key in model.named_vars if key in run.posterior}
        chains, draws = run.sample_stats["diverging"].shape
        return Fit(
            posterior=posterior,
            sample_stats=run.sample_stats,
            dims={key: list(dims) for key, dims in model.named_vars_to_dims.items()},
            coords={
                dim: np.asarray(labels).tolist() for dim, labels in model.coords.items() if labels
            },
            seconds=run.seconds,
            report={
                "name": name,
                "observations": int(data.observations),
                "chains": chains,
                "draws": draws,
                **asdict(diagnostics),
                "priors": report.priors(model),
                "summary": report.summary(model, posterior),
                "code": report.source_code(build),
                "graph": report.graph(model),
            },
        )

    def _run_until_converged(
        self, name: str, model: "pm.Model", effort: Effort
    ) -> tuple["Run", Diagnostics]:
        from smallsample.inference.nuts import compile_model, run_chains

        if model.discrete_value_vars or not model.free_RVs:
            raise SmallSampleError(
                f"The fit '{name}' needs at least one unknown, and only continuous ones. "
                "Give a discrete variable `observed` values, or sum it out."
            )
        compiled = compile_model(model)
        for attempt in range(1, ATTEMPTS + 1):
            try:
                run = run_chains(compiled, effort, self.seed)
            except RuntimeError as error:
                cause = str(error).strip().splitlines()[0]
                raise SmallSampleError(
                    f"The fit '{name}' could not be sampled ({cause}). "
                    "Check that its data is possible under the model."
                ) from error
            sampled = {variable.name: run.posterior[variable.name] for variable in model.free_RVs}
            diagnostics = diagnose(sampled, run.sample_stats["diverging"])
            failures = ", ".join(diagnostics.failures())
            if not failures:
                log.info(
                    "Fitted %s in %.1f s: R-hat %.3f, ESS %.0f",
                    name,
                    run.seconds,
                    diagnostics.r_hat,
                    diagnostics.ess_bulk,
                )
                return run, diagnostics
            if attempt < ATTEMPTS:
                log.info("Sampling %s again with more effort: %s", name, failures)
                effort = effort.increased(narrow_miss=diagnostics.passes_but_for_r_hat())
        raise SmallSampleError(
            f"The fit '{name}' did not converge in {ATTEMPTS} tries of growing effort: {failures}. "
            "Nothing from it is published. Reparameterise the model or tighten its priors."
        )
