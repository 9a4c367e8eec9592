"""The one way to fit a model: nutpie, the convergence gate, and the cache."""

import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from smallsample.errors import SmallSampleError
from smallsample.inference import report
from smallsample.inference.effort import Effort
from smallsample.inference.fit import Fit
from smallsample.inference.fit_key import UNKNOWN, fit_key
from smallsample.inference.gate import Diagnostics, diagnose
from smallsample.project.cache import Cache, Reads, fingerprint
from smallsample.project.file_watch import count_as_read, watching

if TYPE_CHECKING:
    import pymc as pm

    from smallsample.inference.nuts import Run

__all__ = ["Effort", "Fit", "Sampler"]

log = logging.getLogger(__name__)

ATTEMPTS = 3


@dataclass
class Sampler:
    cache: Cache | None
    seed: int
    _by_key: dict[str, Fit] = field(default_factory=dict, init=False, repr=False)

    @property
    def fits(self) -> list[Fit]:
        """Each distinct fit asked for so far."""
        return list(self._by_key.values())

    def fit[D](
        self,
        name: str,
        model: Callable[[D], "pm.Model"],
        data: D,
        effort: Effort = Effort(),  # noqa: B008 (it is frozen)
    ) -> Fit:
        """The posterior of `model(data)`, from the cache or sampled now. It has passed the gate."""
        key = fit_key(model, name, data, effort, self.seed)
        if key not in self._by_key:
            fit = self._stored(name, key, partial(self._sample, name, model, data, effort))
            # The listing is not stored, as it shows comments, which are no part of the key.
            fit.report["code"] = report.source_code(model)
            self._by_key[key] = replace(fit, rebuild=partial(model, data))
        return self._by_key[key]

    def _stored(self, name: str, key: str, make: Callable[[], Fit]) -> Fit:
        if self.cache is None or key.startswith(UNKNOWN):
            return make()

        def store(folder: Path) -> None:
            with watching() as reads:
                make().save(folder)
            reads.save(folder)

        # One lock guards a shelf, and a name may hold any character.
        folder = self.cache.folder(fingerprint(name)[:16], key, store)
        count_as_read(Reads.load(folder))
        return Fit.load(folder)

    def _sample[D](
        self, name: str, build: Callable[[D], "pm.Model"], data: D, effort: Effort
    ) -> Fit:
        import pymc as pm

        from smallsample.inference.nuts import numba_only

        with numba_only():
            model = build(data)
            if not isinstance(model, pm.Model):
                raise SmallSampleError(
                    f"The model of the fit '{name}' must return its `pm.Model`, "
                    f"and returned {type(model).__name__}."
                )
            observations = _observations(model, data)
            log.info("Fitting %s to %s rows", name, f"{observations:,}")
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
                "observations": observations,
                "chains": chains,
                "draws": draws,
                **asdict(diagnostics),
                "priors": report.priors(model),
                "summary": report.summary(model, posterior),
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


def _observations(model: "pm.Model", data: object) -> int:
    """The count that the data gives, or else that of the model's observed values."""
    if isinstance(given := getattr(data, "observations", None), Integral):
        return int(given)
    return sum(model.rvs_to_values[variable].eval().size for variable in model.observed_RVs)
