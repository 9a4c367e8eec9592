"""The one way to fit a model: from the cache, or sampled until it passes the gate."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pickle import PicklingError
from typing import TYPE_CHECKING
from uuid import uuid4

from smallsample.inference.effort import Effort
from smallsample.inference.fit import Fit
from smallsample.inference.fit_key import fit_key, source_key
from smallsample.inference.guided import NearNormal
from smallsample.inference.model_code import model_code
from smallsample.inference.report import describe
from smallsample.inference.sampling import build_model, sample_guided, sample_with_nutpie
from smallsample.project.cache import Cache, fingerprint

if TYPE_CHECKING:
    import pymc as pm

__all__ = ["Effort", "Fit", "Sampler"]

log = logging.getLogger(__name__)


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
        model: Callable[[D], pm.Model],
        data: D,
        effort: Effort = Effort(),  # noqa: B008 (it is frozen)
        *,
        guided: Callable[[D], NearNormal] | None = None,
    ) -> Fit:
        """The posterior of `model(data)`, from the cache or sampled now. It has passed the gate.

        `guided` gives the same posterior to the guided sampler, which is tried first. Such a model
        is slow to build, so it is known by its source and its data.
        """
        built = None if guided else build_model(name, model, data)
        behind = (source_key(guided), data) if guided else _known_by(name, built, data)
        key = fit_key(name, behind or uuid4(), effort, self.seed)

        def sample() -> Fit:
            if guided and (fit := sample_guided(name, guided(data), self.seed)):
                return fit
            whole = built or build_model(name, model, data)
            return sample_with_nutpie(name, whole, data, effort, self.seed)

        if key not in self._by_key:
            fit = _stored(self.cache, name, key, sample) if self.cache and behind else sample()
            self._by_key[key] = replace(fit, model=built, code=model_code(model, data))
        return self._by_key[key]


def _known_by(name: str, model: pm.Model, data: object) -> object:
    """None for a model that no key can stand for."""
    from smallsample.inference.model_key import model_key

    try:
        return model_key(model), describe(model, data)
    except (PicklingError, TypeError, ValueError) as error:
        log.warning("The fit '%s' is not stored, as its graph hides some code: %s", name, error)
        return None


def _stored(cache: Cache, name: str, key: str, sample: Callable[[], Fit]) -> Fit:
    # One lock guards a shelf, and a name may hold any character.
    return Fit.load(cache.folder(fingerprint(name)[:16], key, lambda folder: sample().save(folder)))
