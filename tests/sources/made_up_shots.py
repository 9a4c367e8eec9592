"""Field goals with coordinates for a made-up season, and its playoffs."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from tests.sources.made_up import Season

KEY = ["GAME_ID", "PLAYER_ID"]
SPOTS = {
    "rim": (5, 10),
    "paint": (-60, 90),
    "mid_range": (150, 60),
    "corner_three": (-230, 20),
    "above_break_three": (30, 260),
}
NAMES = {"AAA": "Alta Marea", "BAA": "Bahia Blanca", "CAA": "Cala Clara", "DAA": "Duna Alta"}


@dataclass(frozen=True)
class Located:
    """A season whose box scores have field goals, with a row of `shots` for each."""

    season: Season
    shots: pl.DataFrame

    def where(self, *conditions, **equal):
        season = self.season.where(*conditions, **equal)
        return Located(
            season, self.shots.join(season.box, on=KEY, how="semi", maintain_order="left")
        )

    def game_log(self):
        return self.season.game_log()

    def throws(self):
        return self.season.play_by_play_v2()

    def files(self):
        return self.game_log(), self.throws(), self.shot_chart()

    def shot_chart(self):
        teams = pl.col("MATCHUP").str.split(" vs. ").list
        return self.shots.select(
            *KEY,
            "PLAYER_NAME",
            "GAME_EVENT_ID",
            "LOC_X",
            "LOC_Y",
            TEAM_NAME=pl.col("TEAM_ABBREVIATION").replace(NAMES),
            MINUTES_REMAINING=5,
            SECONDS_REMAINING=2,
            ACTION_TYPE=pl.lit("Jump Shot"),
            SHOT_TYPE=pl.format("{}PT Field Goal", "points"),
            SHOT_MADE_FLAG=pl.col("made").cast(pl.Int8),
            GAME_DATE=pl.col("GAME_DATE").dt.strftime("%Y%m%d"),
            HTM=teams.max(),
            VTM=teams.min(),
        )

    def play_by_play(self):
        """SportsDataverse's, with free throws and field goals."""
        result = pl.when("made").then(pl.lit("Made")).otherwise(pl.lit("Missed"))
        shots = self.shots.select(
            game_id="GAME_ID",
            action_number="GAME_EVENT_ID",
            period=1,
            clock=pl.lit("PT05M02.00S"),
            person_id="PLAYER_ID",
            action_type=result + " Shot",
            sub_type=pl.lit("Jump Shot"),
            description=pl.lit("Jump Shot"),
            x_legacy="LOC_X",
            y_legacy="LOC_Y",
            shot_value="points",
            shot_result=result,
        )
        return pl.concat([self.season.play_by_play_v3(), shots], how="diagonal_relaxed")

    def totals(self):
        """Makes and attempts of every shot, counted without the code under test."""
        zones = self.shots.group_by("zone").agg(pl.sum("made"), pl.len()).rows()
        threes, throws = self.season.sums()[:2], self.season.sums()[2:]
        twos = self.shots.filter(points=2).select(pl.sum("made"), pl.len()).row(0)
        return {"three": threes, "free_throw": throws, "two": twos} | {
            z: (m, n) for z, m, n in zones
        }


def located(season, seed=0):
    """Players differ in each zone of twos, as real ones do, and keep their skills every season."""
    rng, box = np.random.default_rng(seed), season.box
    player = box["PLAYER_ID"].to_numpy()
    skill = np.random.default_rng([seed, 1]).normal(size=(player.max() + 1, 3))
    attempts = rng.poisson(4, box.height)
    twos = np.repeat(np.arange(box.height), attempts)
    two_zone = rng.integers(3, size=twos.size)
    two_made = rng.random(twos.size) < 0.5 + 0.04 * skill[player[twos], two_zone]
    made = np.bincount(twos[two_made], minlength=box.height)
    box = box.with_columns(FGM=box["FG3M"] + pl.Series(made), FGA=box["FG3A"] + pl.Series(attempts))
    threes = np.repeat(np.arange(box.height), box["FG3A"])
    order = np.arange(threes.size) - np.searchsorted(threes, threes)
    kinds = []
    for points, line, place, went_in in (
        (2, twos, two_zone, two_made),
        (3, threes, rng.integers(3, 5, threes.size), order < box["FG3M"].to_numpy()[threes]),
    ):
        zone = pl.Series(list(SPOTS))[place]
        x, y = (np.array([*SPOTS.values()])[place] + rng.integers(-9, 9, (line.size, 2))).T
        kinds.append(
            box[line].with_columns(points=points, made=went_in, zone=zone, LOC_X=x, LOC_Y=y)
        )
    shots = pl.concat(kinds).with_row_index("GAME_EVENT_ID", offset=season.throws.height)
    return Located(Season(season.year, box, season.throws), shots)


def as_playoffs(season):
    """The same games six months on, under playoff ids."""
    later = pl.col("GAME_DATE").dt.offset_by("6mo"), pl.col("GAME_ID").str.replace("002", "004")
    return Season(season.year, season.box.with_columns(later), season.throws.with_columns(later))
