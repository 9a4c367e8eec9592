import numpy as np
import polars as pl

from smallsample.basketball.court import HEAVE, PLACES, place_of
from smallsample.basketball.shots import SHOTS, is_attempt_of

X, Y, POINTS = pl.col("x"), pl.col("y"), pl.col("points")
ZONES = [shot for shot in SHOTS.values() if shot.where]


def described(spots):
    zones = {shot.name: is_attempt_of(shot, POINTS, X, Y) for shot in ZONES}
    return spots.with_columns(place=place_of(X, Y, POINTS == 3, pl.col("late")), **zones)


def test_every_spot_has_one_zone_and_a_place_inside_it():
    rng = np.random.default_rng(0)
    x, y = rng.integers(-250, 251, 40_000), (rng.exponential(200, 40_000) - 50).astype(int)
    points, late = rng.integers(2, 4, x.size), rng.random(x.size) < 0.5
    spots = described(pl.DataFrame({"x": x, "y": y, "points": points, "late": late}))
    assert set(spots.select(pl.sum_horizontal(shot.name for shot in ZONES)).to_series()) == {1}
    assert set(PLACES) ^ set(spots["place"]) == {"m0c"}  # The lane covers that one.
    for (place,), rows in spots.group_by("place"):
        assert rows[PLACES[place].zone].all()


def test_the_edges_of_the_zones_and_of_a_heave():
    spots = {
        (0, 39, 2, False): "rim",
        (24, 32, 2, False): "paint",
        (-80, 138, 2, False): "paint",
        (81, 0, 2, False): "mid_range",
        (0, 139, 2, False): "mid_range",
        (230, 87, 3, False): "corner_three",
        (230, 88, 3, False): "above_break_three",
        (0, 359, 3, True): "above_break_three",
        (0, 360, 3, False): "above_break_three",
        (0, 360, 3, True): HEAVE,
    }
    places = described(pl.DataFrame(list(spots), ["x", "y", "points", "late"], orient="row"))
    found = [name if name == HEAVE else PLACES[name].zone for name in places["place"]]
    assert found == list(spots.values())
