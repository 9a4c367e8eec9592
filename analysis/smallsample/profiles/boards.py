"""Every leaderboard's rows, in order. The home page's lists are the ends of these."""

from collections.abc import Iterator

import polars as pl

from smallsample.profiles.evidence import ESTIMATE, NONE, qualified
from smallsample.profiles.seasons import KEY

BOARD = ["board", "shot", "season"]
COUNTS = [*KEY, "season", "made", "attempts", "raw", "evidence", "qualified"]
LOWEST_FIRST = ["difficulty"]


def board_table(
    players: pl.DataFrame,
    seasons: pl.DataFrame,
    splits: pl.DataFrame,
    difficulty: pl.DataFrame | None,
    shots: list[str],
) -> pl.DataFrame:
    boards = dict(_of_seasons(seasons, splits, shots))
    boards |= _of_places(difficulty) if difficulty is not None else {}
    who = seasons.unique(["player_id", "season"]).select("player_id", "season", "teams", "rookie")
    rows = pl.concat(
        (rows.select(pl.lit(name).alias("board"), pl.all()) for name, rows in boards.items()),
        how="diagonal_relaxed",
    )
    value = pl.col("value")
    rank = pl.when(pl.col("board").is_in(LOWEST_FIRST)).then(value).otherwise(-value)
    return (
        rows.filter(pl.col("evidence") != NONE, value.is_not_null())
        .join(who, on=["player_id", "season"])
        .join(players.select("player_id", "name", "position"), on="player_id")
        .sort(*BOARD, rank, "player_id")
        .select(
            *(*BOARD, "player_id", "name", "teams", "position", "rookie", "made", "attempts"),
            *("raw", "value", "lower", "upper", "expected", "p_gain", "previous_season"),
            *("evidence", "qualified"),
            rank=pl.when("qualified").then(pl.col("qualified").cum_sum().over(BOARD)),
        )
    )


def _of_seasons(
    seasons: pl.DataFrame, splits: pl.DataFrame, shots: list[str]
) -> Iterator[tuple[str, pl.DataFrame]]:
    yield "skill", seasons.select(*COUNTS, "lower", "upper", value="mean")
    main = seasons.filter(pl.col("shot").is_in(shots))
    proven = (pl.col("change_evidence") == ESTIMATE) & pl.col("own_change")
    change = main.with_columns(evidence="change_evidence", qualified=pl.col("qualified") & proven)
    bounds = {"value": "change", "lower": "change_lower", "upper": "change_upper"}
    yield "change", change.select(*COUNTS, "p_gain", "previous_season", **bounds)
    yield "runs", _runs(main.filter(pl.col("season") == pl.max("season")), "mean", "lower", "upper")
    month = splits.filter(split="last_month").with_columns(
        qualified=qualified(pl.col("attempts"), pl.col("evidence"), "shot")
    )
    yield "last_month", _runs(month, "expected", "expected_lower", "expected_upper")


def _runs(rows: pl.DataFrame, skill: str, lower: str, upper: str) -> pl.DataFrame:
    """How far each raw rate stands from the player's skill."""
    raw = pl.col("raw")
    return rows.select(
        *COUNTS,
        expected=skill,
        value=raw - pl.col(skill),
        lower=raw - pl.col(upper),
        upper=raw - pl.col(lower),
    )


def _of_places(difficulty: pl.DataFrame) -> dict[str, pl.DataFrame]:
    def board(value: str, *others: str) -> pl.DataFrame:
        bounds = {"value": value, "lower": f"{value}_lower", "upper": f"{value}_upper"}
        return difficulty.select(*COUNTS, *others, **bounds)

    # A rate over twos and threes together would only tell who takes more threes.
    one_kind = board("expected").remove(shot="field_goal")
    return {"making": board("making", "expected"), "difficulty": one_kind}
