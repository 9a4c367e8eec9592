import numpy as np
import polars as pl
import pytest
from scipy.special import softmax
from tests.models.teams.simulated import simulate_teams

from smallsample.models.teams import gaps, lasting_share
from smallsample.models.teams.counts import half_months


def test_the_filter_agrees_with_the_whole_covariance_matrix():
    rng = np.random.default_rng(0)
    day, year = np.array([0.0, 15, 30, 365, 380, 395]), np.repeat([1, 2], 3)
    attempts = rng.integers(50, 300, (6, 3)) * (rng.random((6, 3)) > 0.2)
    gap = rng.normal(0, 0.04, attempts.shape) * (attempts > 0)
    measured = gaps.Measured(pl.Series(list("abc")), day, year, attempts, gap, 4.0 * attempts)

    lags = np.abs(day[:, None] - day)
    prior = gaps.SPREAD[:, None, None] ** 2 * 0.5 ** (lags / gaps.HALF_LIFE[:, None, None])
    log_determinant, squares, means, variances = 0, 0, [], []
    for taken, values in zip(attempts.T, gap.T, strict=True):
        seen, share = taken > 0, taken * (year == 2) / taken[year == 2].sum()
        total = prior[:, seen][:, :, seen] + np.diag(1 / (4 * taken[seen]))
        inverse, link = np.linalg.inv(total), (share @ prior)[:, seen]
        log_determinant += np.linalg.slogdet(total)[1]
        squares += values[seen] @ inverse @ values[seen]
        means.append(np.vecdot(link, inverse @ values[seen]))
        variances.append(share @ prior @ share - np.einsum("gi,gij,gj->g", link, inverse, link))
    count, scale = gaps.DISPERSION_WEIGHT + (attempts > 0).sum(), gaps.DISPERSION_WEIGHT + squares
    weight = softmax(gaps.LOG_PRIOR - (log_determinant + count * np.log(scale)) / 2)
    mean = np.array(means) @ weight
    variance = (scale / (count - 2) * np.array(variances) + np.square(means)) @ weight - mean**2

    found = gaps.Gaps(measured).by_season().filter(year=2)
    assert found["gap"].to_numpy() == pytest.approx(mean)
    assert found["variance"].to_numpy() == pytest.approx(variance)


def test_defence_is_found_where_there_is_some_and_not_at_the_line():
    leagues = [half_months(simulate_teams(seed=seed).tallies) for seed in range(12)]
    fitted = [gaps.fit_gaps(halves.filter(side="against")) for halves in leagues]
    threes, throws = (
        pl.concat(one["against", shot].spread() for one in fitted)
        for shot in ("three", "free_throw")
    )
    assert threes["spread"].mean() == pytest.approx(0.015, abs=0.0015)
    assert ((threes["lower"] < 0.015) & (threes["upper"] > 0.015)).sum() >= 9
    # An sd is never negative, so where it is zero its interval can only come close.
    assert throws["lower"].median() < 0.001
    assert throws["upper"].max() < threes["lower"].min()


def test_the_lasting_share_is_the_slope_of_the_rest_of_the_season_on_its_start():
    league = simulate_teams(teams=400, seasons=2, half_life=150)
    cut = league.tallies.periods["period"][-5]
    rate = pl.sum("made") / pl.sum("attempts")
    rows = league.truth.filter(season="2019", side="against", shot="three")
    start = rows.filter(pl.col("period") <= cut).group_by("team").agg(start=rate)
    rest = rows.filter(pl.col("period") > cut).group_by("team").agg(pl.sum("deserved", "attempts"))
    pairs = start.join(rest, on="team").select("start", pl.col("deserved") / pl.col("attempts"))
    slope = np.polyfit(*pairs.to_numpy().T, 1)[0]

    share = lasting_share(league.tallies.until(cut)).filter(side="against", shot="three")
    assert share["share"].item() == pytest.approx(slope, abs=0.07)
    assert share["lower"].item() < share["share"].item() < share["upper"].item()
