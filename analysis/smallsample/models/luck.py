"""What luck alone would give: the spread of a run of shots around a shooter's skill."""

import numpy as np
import polars as pl
from scipy import stats

from smallsample.inference.thresholds import TAILS


def with_luck(runs: pl.DataFrame, expected: str = "expected") -> pl.DataFrame:
    """Add `luck_lower` and `luck_upper`, the rates between which such a run usually falls.

    `runs` has `made`, `attempts` and the expected rate. `luck` is "above", "below" or "within".
    """
    attempts = runs["attempts"].fill_null(0).to_numpy()
    rates = runs[expected].cast(pl.Float64).to_numpy()
    known = (attempts > 0) & np.isfinite(rates)
    makes = np.full((2, runs.height), np.nan)
    makes[:, known] = stats.binom.ppf([[tail] for tail in TAILS], attempts[known], rates[known])
    least, most = (pl.lit(pl.Series(row, nan_to_null=True)) for row in makes)
    made = pl.col("made")
    sides = {"above": made > most, "below": made < least, "within": made <= most}
    return runs.with_columns(
        luck_lower=least / pl.col("attempts"),
        luck_upper=most / pl.col("attempts"),
        luck=pl.coalesce(pl.when(holds).then(pl.lit(side)) for side, holds in sides.items()),
    )
