"""Made-up files for whole sites: a women's league with locations, and a coach's team."""

from datetime import date, timedelta
from itertools import permutations

import numpy as np
import polars as pl

TEAMS = ["ATL", "CHI", "IND", "LVA", "NYL", "SEA"]
FIRST_NAMES = ["Ada", "Berta", "Cora", "Delia", "Elsa", "Flora", "Greta"]
SURNAMES = ["Amberly", "Brindle", "Corvo", "Dunmore", "Estival", "Farrow"]
# Points, x, y and the usual rate.
SPOTS = [
    (2, 5, 10, 0.6),
    (2, 30, 70, 0.4),
    (2, -140, 90, 0.38),
    (3, 228, 20, 0.38),
    (3, 60, 245, 0.33),
]
ROSTER = {
    **dict.fromkeys(["Ana Núñez", "Ana Nadal", "Bea Ortiz", "Cleo Park"], "G"),
    **dict.fromkeys(["Dora Ito", "Eva Roth", "Fay Lund"], "G/F"),
    **dict.fromkeys(["Gia Moss", "Hana Vidal"], "Wing"),
    **dict.fromkeys(["Ines Kroll", "Jo Sato"], "Post"),
    "Kit Bench": None,
}


def womens_league(folder, years=(2024, 2025)):
    """Box scores and shots, in stats.nba.com's layouts."""
    rng, boxes, shots = np.random.default_rng(7), [], []
    skill = rng.normal(0, 0.04, (len(TEAMS), len(FIRST_NAMES)))
    for year in years:
        for number, pair in enumerate(list(permutations(range(len(TEAMS)), 2)) * 3):
            day = date(year, 5, 15) + timedelta(number * 4 // 3)
            game = {"GAME_ID": f"102{year % 100}{number + 1:05}", "GAME_DATE": day}
            for team, slot in ((team, slot) for team in pair for slot in range(len(FIRST_NAMES))):
                who = game | {
                    "PLAYER_ID": 9000 + 10 * team + slot,
                    "PLAYER_NAME": f"{FIRST_NAMES[slot]} {SURNAMES[team]}",
                    "TEAM_ID": 100 + team,
                }
                taken = [SPOTS[spot] for spot in rng.integers(len(SPOTS), size=rng.poisson(9))]
                results = [
                    (*spot[:3], rng.random() < spot[3] + skill[team, slot]) for spot in taken
                ]
                shots += [who | _shot(len(shots) + at, *one) for at, one in enumerate(results)]
                throws = rng.poisson(3)
                line = {"FTM": rng.binomial(throws, 0.77 + 2 * skill[team, slot]), "FTA": throws}
                boxes.append(who | {"TEAM_ABBREVIATION": TEAMS[team]} | _totals(results) | line)
    pl.DataFrame(boxes).write_csv(folder / "boxes.csv")
    pl.DataFrame(shots).write_csv(folder / "shots.csv")
    return folder / "boxes.csv", folder / "shots.csv"


def _shot(event, points, x, y, made):
    return {
        "GAME_EVENT_ID": event,
        "PERIOD": 1,
        "MINUTES_REMAINING": 5,
        "SECONDS_REMAINING": 0,
        "SHOT_TYPE": f"{points}PT Field Goal",
        "LOC_X": x,
        "LOC_Y": y,
        "SHOT_MADE_FLAG": int(made),
    }


def _totals(results):
    made, threes = ([int(one[3]) for one in results if one[0] >= least] for least in (2, 3))
    return {"MIN": 28, "FGM": sum(made), "FGA": len(made), "FG3M": sum(threes), "FG3A": len(threes)}


def coach_games(path):
    """Two seasons of twelve players. The last never shoots, and the one before seldom does."""
    rng, rows = np.random.default_rng(3), []
    for day in (
        date(year, 11, 1) + timedelta(6 * game) for year in (2024, 2025) for game in range(20)
    ):
        for (name, position), volume in zip(ROSTER.items(), [*[3] * 10, 0.3, 0], strict=True):
            threes, throws = rng.poisson(volume, 2)
            counts = rng.binomial(threes, 0.3), threes, rng.binomial(throws, 0.65), throws
            rows.append((name, position, day, *counts))
    columns = ["player", "position", "date", "3pm", "3pa", "ftm", "fta"]
    pl.DataFrame(rows, schema=columns, orient="row").write_csv(path)
    return path


def add_settings(site, *lines):
    settings = site / "_quarto.yml"
    added = "".join(f"\n  {line}" for line in lines)
    settings.write_text(settings.read_text().replace("\nsmallsample:", f"\nsmallsample:{added}"))
