"""The one way to fit a model: from the cache, or sampled until it passes the gate."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from smallsample.inference.direct import Direct
from smallsample.inference.effort import Effort
from smallsample.inference.fit import Fit
from smallsample.inference.fit_key import UNKNOWN, fit_key
from smallsample.inference.sampling import sample
from smallsample.project.cache import Cache, Reads, fingerprint
from smallsample.project.file_watch import count_as_read, watching

if TYPE_CHECKING:
    import pymc as pm


__all__ = ["Effort", "Fit", "Sampler"]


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
        direct: Callable[[D], Direct] | None = None,
    ) -> Fit:
        """The posterior of `model(data)`, from the cache or sampled now. It has passed the gate.

        `direct` gives a quicker way to the same posterior, which is tried first.
        """
        key = fit_key(model, name, data, effort, self.seed, direct)
        if key not in self._by_key:
            fit = self._stored(
                name, key, partial(sample, name, model, data, effort, self.seed, direct)
            )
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
