"""Count what the scorers wrote down, which the tallies do not hold, for the shot-difficulty post.

    python analysis/studies/scorers/count.py FILE...

The files are NBA.com's ShotChartDetail, as Parquet or CSV. The counts are written beside this.
"""

import sys
from pathlib import Path

import polars as pl

from smallsample.basketball import court

LABELS = {"jump shot": "plain", "pullup jump shot": "pull_up", "step back jump shot": "step_back"}
REGULAR_SEASON = 2


def read_shots(path: Path) -> pl.DataFrame:
    scan = pl.scan_parquet if path.suffix == ".parquet" else pl.scan_csv
    # A game's id is its kind, the last two digits of its season's first year, and five more.
    game = pl.col("GAME_ID").cast(int)
    year = 1996 + (game // 10**5 - 96) % 100
    return (
        scan(path)
        .filter(game // 10**7 == REGULAR_SEASON)
        .select(
            season=pl.format("{}-{}", year, (year + 1).cast(str).str.slice(2)),
            label=pl.col("ACTION_TYPE").str.to_lowercase().replace_strict(LABELS, default=None),
            three=pl.col("SHOT_TYPE").str.starts_with("3"),
            made="SHOT_MADE_FLAG",
            x="LOC_X",
            y="LOC_Y",
            home="HTM",
            away="VTM",
        )
        .collect()
    )


def count_labels(shots: pl.DataFrame) -> pl.DataFrame:
    """Threes by the scorer's label."""
    threes = shots.filter("three").drop_nulls("label")
    return threes.group_by("season", "label").agg(pl.sum("made"), attempts=pl.len())


def count_arenas(shots: pl.DataFrame) -> pl.DataFrame:
    """Both sides’ shots in the lane, and those marked at the rim, at home and away."""
    x, y = pl.col("x"), pl.col("y")
    lane = shots.filter(~pl.col("three"), court.in_lane(x, y))
    home, away = (
        lane.group_by("season", team=venue).agg(
            court.at_rim(x, y).sum().alias(f"{venue}_rim"), pl.len().alias(f"{venue}_lane")
        )
        for venue in ("home", "away")
    )
    return home.join(away, on=["season", "team"])


if __name__ == "__main__":
    shots = pl.concat(read_shots(Path(name)) for name in sys.argv[1:])
    folder = Path(__file__).parent
    count_labels(shots).sort("season", "label").write_csv(folder / "labels.csv")
    count_arenas(shots).sort("season", "team").write_csv(folder / "arenas.csv")
