import numpy as np
import polars as pl
import pytest
from scipy import stats
from scipy.special import expit, logsumexp
from tests.models.warm_up.simulated import Truth, simulate

from smallsample.models.warm_up.matched import PRIOR_SD, log_odds_ratio
from smallsample.models.warm_up.splits import measure_splits
from smallsample.models.warm_up.trips import count_trips, player_seasons

pytestmark = pytest.mark.slow


def moments(log_weight, values):
    weight = np.exp(log_weight - log_weight.max())
    mean = np.average(values, weights=weight)
    return mean, np.average((values - mean) ** 2, weights=weight) ** 0.5


def assert_alike(approximate, exact):
    assert approximate[0] == pytest.approx(exact[0], abs=0.1 * exact[1])
    assert approximate[1] == pytest.approx(exact[1], rel=0.05)


@pytest.mark.parametrize(
    "tables", [[[9, 2, 3, 2], [4, 1, 1, 0]], [[60, 12, 20, 9], [5, 5, 4, 7]] * 6]
)
def test_the_normal_curve_gives_the_exact_posterior_of_an_odds_ratio(tables):
    grid = np.linspace(-3, 3, 301)
    prior = stats.norm.logpdf(grid, 0, PRIOR_SD)
    exact = sum(
        stats.nchypergeom_fisher.logpmf(a, a + b + c + d, a + b, a + c, np.exp(grid))
        for a, b, c, d in tables
    )
    approximate = stats.norm.logpdf(grid, *log_odds_ratio(np.array(tables)))
    assert_alike(moments(prior + approximate, grid), moments(prior + exact, grid))


def test_no_bias_from_very_short_seasons():
    rng = np.random.default_rng(0)
    chance = expit(rng.normal(1, 0.6, 60_000))
    cells = np.column_stack([chance**2, *[chance * (1 - chance)] * 2, (1 - chance) ** 2])
    centre, error = log_odds_ratio(rng.multinomial(4, cells))
    assert abs(centre) < 3 * error < 0.05


def test_normal_measurements_give_the_binomial_posterior():
    counts = player_seasons(simulate(Truth(player_sd=0.15), players=60, seasons=3, trips=60)[0])
    splits = measure_splits(counts)
    warm_up, rookie, spread = (
        axis.ravel()
        for axis in np.meshgrid(
            np.linspace(0, 0.55, 23), np.linspace(-0.5, 0.5, 21), np.linspace(0.01, 0.4, 14)
        )
    )
    effects = np.column_stack([warm_up] * 3 + [rookie, 0 * rookie])

    own = np.linspace(-4, 4, 25)
    logit = (effects @ splits.design.T)[..., None] + spread[:, None, None] * own
    second, total = counts["01"].to_numpy()[:, None], counts["splits"].to_numpy()[:, None]
    starts = np.unique(splits.player, return_index=True)[1]
    by_player = np.add.reduceat(second * logit - total * np.logaddexp(0, logit), starts, axis=1)
    exact = logsumexp(by_player - own**2 / 2, axis=2).sum(axis=1)

    error = np.hypot(spread[:, None], splits.career_error)
    careers = stats.norm.logpdf(splits.career_warm_up, effects @ splits.career_design.T, error)
    changes = stats.norm.logpdf(splits.change, effects @ splits.change_design.T)
    approximate = careers.sum(axis=1) + changes.sum(axis=1)
    for values in (warm_up, rookie, spread):
        assert_alike(moments(approximate, values), moments(exact, values))


def test_only_whole_trips_count_and_a_lone_flagrant_is_an_and_one():
    rows = [
        ("regular", "01", 5),
        ("regular", "1-", 7),
        ("flagrant", "01", 2),
        ("flagrant", "1", 3),
        ("regular", "1", 1),
        ("technical", "0", 4),
        ("regular", "011", 6),
        ("regular", "01-", 9),
    ]
    trips = pl.DataFrame(rows, ["kind", "pattern", "trips"], orient="row").with_columns(all=0)
    found = {name: n for name, n in count_trips(trips, by=["all"]).row(0, named=True).items() if n}
    assert found == {
        **dict.fromkeys(["01", "trips", "splits", "second_made"], 5),
        **dict.fromkeys(["and_one_made", "technical_missed"], 4),
        **dict.fromkeys(["threes", "three_second_01", "three_third_11"], 6),
    }
