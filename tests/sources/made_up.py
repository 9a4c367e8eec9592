"""Made-up seasons of any size, in the layouts of the real sources."""

from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import polars as pl

ROSTER = 11
GIVEN = ["Abel", "Bruno", "Ciro", "Darío", "Émile", "Fermín", "Gael", "Hugo", "Iván", "Joel", "Kai"]
SYLLABLES = ["ba", "ce", "di", "fo", "gu", "la", "me", "ni", "po", "ru", "sa", "te", "vi", "zo"]
COUNTS = ["FG3M", "FG3A", "FTM", "FTA"]


def spell(number, letters, length):
    return "".join(letters[number // len(letters) ** i % len(letters)] for i in range(length))


@dataclass(frozen=True)
class Season:
    """`box` has a row for each player and game, and `throws` one for each free throw."""

    year: int
    box: pl.DataFrame
    throws: pl.DataFrame

    def where(self, *conditions, **equal):
        """The season cut down to some of its box-score rows, with their throws."""
        box = self.box.filter(*conditions, **equal)
        throws = self.throws.join(
            box, on=["GAME_ID", "PLAYER_ID"], how="semi", maintain_order="left"
        )
        return Season(self.year, box, throws)

    def until(self, day):
        return self.where(pl.col("GAME_DATE") <= day)

    def sums(self):
        return self.box.select(pl.col(COUNTS).sum()).row(0)

    def game_log(self):
        return self.box.drop("first", "last", "HEIGHT", "FROM_YEAR")

    def player_list(self):
        return self.box.select(
            "HEIGHT", "FROM_YEAR", PERSON_ID="PLAYER_ID", DISPLAY_FIRST_LAST="PLAYER_NAME"
        ).unique(maintain_order=True)

    def play_by_play_v2(self):
        return self.throws.select(
            "GAME_ID",
            "EVENTNUM",
            "PERIOD",
            EVENTMSGTYPE=3,
            PCTIMESTRING=pl.format("{}:30", "minute"),
            HOMEDESCRIPTION=pl.when("home").then("text"),
            VISITORDESCRIPTION=pl.when(~pl.col("home")).then("text"),
            PLAYER1_ID="PLAYER_ID",
            PLAYER1_NAME="PLAYER_NAME",
        )

    def play_by_play_v3(self):
        return self.throws.select(
            game_id="GAME_ID",
            action_number="EVENTNUM",
            period="PERIOD",
            clock=pl.format("PT{}M30.00S", "minute"),
            person_id="PLAYER_ID",
            action_type=pl.lit("Free Throw"),
            sub_type="label",
            description="text",
        )

    def release(self):
        """SportsDataverse's assets, by their path below the base address."""
        end = self.year + 1
        box = self.box.select(
            game_id="GAME_ID",
            person_id="PLAYER_ID",
            first_name="first",
            family_name="last",
            team_tricode="TEAM_ABBREVIATION",
            minutes=pl.format("{}:60", pl.col("MIN") - 1),
            comment=pl.lit(""),
            three_pointers_made="FG3M",
            three_pointers_attempted="FG3A",
            free_throws_made="FTM",
            free_throws_attempted="FTA",
        )
        benched = box.unique("game_id", maintain_order=True).with_columns(
            pl.col("^(three|free).*$") * 0,
            person_id=pl.lit(9, pl.Int64),
            minutes=pl.lit(""),
            comment=pl.lit("DNP - Coach's Decision"),
        )
        schedule = self.box.select(game_id="GAME_ID", game_date=pl.col("GAME_DATE").cast(pl.String))
        seasons_before = (self.year - pl.col("FROM_YEAR")).cast(pl.String).replace("0", "R")
        roster = self.box.select(
            player_id="PLAYER_ID",
            player="PLAYER_NAME",
            position=pl.lit("G-F"),
            height="HEIGHT",
            birth_date=pl.format("MAR 05, {}", pl.col("FROM_YEAR") - 21),
            exp=seasons_before,
        )
        return {
            f"nba_stats_player_boxscores/player_boxscores_{end}.parquet": pl.concat([box, benched]),
            f"nba_stats_schedules/nba_schedule_{end}.parquet": schedule.unique(maintain_order=True),
            f"nba_stats_pbp/nba_play_by_play_{end}.parquet": self.play_by_play_v3(),
            f"nba_stats_rosters/rosters_{end}.parquet": roster.unique(maintain_order=True),
        }

    def coach_games(self):
        """The first team's games, as its coach would type them."""
        names = {"PLAYER_NAME": "player", "GAME_DATE": "date", "FG3M": "3pm", "FG3A": "3pa"}
        rows = self.box.filter(TEAM_ABBREVIATION="AAA").select(*names, ftm="FTM", fta="FTA")
        return rows.rename(names)

    def coach_throws(self):
        return self.throws.filter(TEAM_ABBREVIATION="AAA").select(
            player="PLAYER_NAME",
            date="GAME_DATE",
            attempt=pl.col("label").str.strip_prefix("Free Throw "),
            made=pl.col("made").cast(pl.Int8),
        )


def season(year=2024, *, teams=2, games=12, seed=0):
    """Each of an even number of teams plays every other day from 22 October.

    Every year one player of each team makes way for a rookie. Thirty teams and 82 games are about
    the size of an NBA season.
    """
    rng = np.random.default_rng([seed, year])
    order = np.array([rng.permutation(teams) for _ in range(games)])
    day, seat, slot = np.indices((games, teams, ROSTER)).reshape(3, -1)
    team = order[day, seat]
    debut = year - (year - slot) % ROSTER
    person = (debut - 1900) * teams + team
    everyone = range(person.max() + 1)
    skill = np.random.default_rng(seed).normal(size=(len(everyone), 2))[person]
    codes = pl.Series([spell(n, "ABCDEFGHIJ", 3) for n in range(teams)])
    attempts = rng.poisson(3.3, person.size)
    box = pl.DataFrame(
        {
            "PLAYER_ID": person + 1000,
            "first": pl.Series(GIVEN)[slot],
            "last": pl.Series([spell(n, SYLLABLES, 4).title() for n in everyone])[person],
            "HEIGHT": pl.Series([f"6-{inches}" for inches in range(ROSTER)])[slot],
            "FROM_YEAR": debut,
            "TEAM_ABBREVIATION": codes[team],
            "GAME_ID": day * teams // 2 + seat // 2 + 1,
            "GAME_DATE": pl.Series([date(year, 10, 22) + timedelta(2 * n) for n in range(games)])[
                day
            ],
            "MATCHUP": codes[team] + " vs. " + codes[order[day, seat ^ 1]],
            "MIN": rng.integers(5, 40, person.size),
            "FG3M": rng.binomial(attempts, 0.35 + 0.035 * skill[:, 0]),
            "FG3A": attempts,
        }
    ).with_columns(
        PLAYER_NAME=pl.format("{} {}", "first", "last"),
        GAME_ID=f"002{year % 100:02}" + pl.col("GAME_ID").cast(pl.String).str.zfill(5),
    )
    line = np.repeat(np.arange(person.size), rng.poisson(1.15, person.size))
    sizes = rng.choice([1, 2, 3], line.size, p=[0.22, 0.75, 0.03])
    trip = np.repeat(np.arange(line.size), sizes)
    place = np.arange(trip.size) - np.repeat(sizes.cumsum() - sizes, sizes) + 1
    chance = 0.74 + 0.06 * skill[line[trip], 1] + 0.04 * (place > 1)
    throws = box[line[trip]].with_columns(
        EVENTNUM=np.arange(trip.size),
        PERIOD=trip // 12 % 4 + 1,
        minute=trip % 12,
        home=seat[line[trip]] % 2 == 0,
        label=pl.format("Free Throw {} of {}", pl.Series(place), pl.Series(sizes[trip])),
        made=rng.random(trip.size) < chance,
    )
    throws = throws.with_columns(
        text=pl.when("made")
        .then(pl.format("{} {} (7 PTS)", "last", "label"))
        .otherwise(pl.format("MISS {} {}", "last", "label"))
    )
    key = ["GAME_ID", "PLAYER_ID"]
    thrown = throws.group_by(key).agg(FTM=pl.sum("made"), FTA=pl.len())
    box = box.join(thrown, on=key, how="left", maintain_order="left")
    return Season(year, box.with_columns(pl.col("FTM", "FTA").fill_null(0).cast(int)), throws)


def write_league(folder: Path, years, *, teams=30, games=82):
    """Write game logs, play-by-play and a player list for each start year, and name the files."""
    folder.mkdir(parents=True, exist_ok=True)
    for year in years:
        played = season(year, teams=teams, games=games)
        played.game_log().write_csv(folder / f"game_logs_{year}.csv")
        played.play_by_play_v2().write_parquet(folder / f"free_throws_{year}.parquet")
        played.player_list().write_csv(folder / f"players_{year}.csv")
    return sorted(folder.iterdir())


def write_team(path: Path, year=2024, *, games=24):
    """Write one small team's season as a coach's table."""
    season(year, games=games).coach_games().write_csv(path)
    return path
