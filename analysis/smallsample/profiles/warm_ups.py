"""First against second free throw, for those who have taken both."""

import polars as pl

from smallsample.profiles.evidence import evidence, where_attempted
from smallsample.profiles.seasons import raw_rate


def warm_up_table(warm_ups: pl.DataFrame) -> pl.DataFrame:
    first, second = raw_rate("first_made", "trips"), raw_rate("second_made", "trips")
    return warm_ups.with_columns(
        first_rate=first,
        second_rate=second,
        raw_gain=second - first,
        evidence=evidence(pl.col("trips")),
    ).with_columns(where_attempted("evidence", "gain", "gain_lower", "gain_upper", "p_gain"))
