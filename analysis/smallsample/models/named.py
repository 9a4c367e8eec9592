"""Every model by its name, each fitted from tallies just as the site fits it."""

from collections.abc import Callable

from smallsample.inference.sampler import Fit, Sampler
from smallsample.models.rookies import throws
from smallsample.models.rookies.hierarchical import hierarchical_model
from smallsample.models.rookies.pooled import pooled_model
from smallsample.models.skill.fitting.fit import sample_population
from smallsample.models.three_point_change.model import fit_change
from smallsample.models.three_point_change.seasons import both_seasons, two_seasons
from smallsample.models.warm_up import fit_warm_up
from smallsample.tallies import Tallies


def fit_pooled_rookies(tallies: Tallies, sampler: Sampler) -> Fit:
    places = throws.by_place(throws.rookie_counts(tallies))
    return sampler.fit("rookies-pooled", pooled_model, throws.pooled_throws(places))


def fit_hierarchical_rookies(tallies: Tallies, sampler: Sampler) -> Fit:
    rookies = throws.by_rookie(throws.rookie_counts(tallies))
    return sampler.fit("rookies-hierarchical", hierarchical_model, throws.rookie_throws(rookies))


def fit_three_point_change(tallies: Tallies, sampler: Sampler) -> Fit:
    return fit_change(two_seasons(both_seasons(tallies, tallies)), sampler)


MODELS: dict[str, Callable[[Tallies, Sampler], Fit]] = {
    "skill": sample_population,
    "warm-up": lambda tallies, sampler: fit_warm_up(tallies, sampler).fit,
    "rookies-pooled": fit_pooled_rookies,
    "rookies-hierarchical": fit_hierarchical_rookies,
    "three-point-change": fit_three_point_change,
}
