"""The families of pages, in the order of the menu."""

from smallsample.publish.families import leaderboards, players, teams

FAMILIES = [
    players.FAMILY,
    teams.FAMILY,
    leaderboards.FAMILY,
]
SIDE_STUDIES = {name: family.study for family in FAMILIES for name in family.side_studies}
STUDIES = list(dict.fromkeys([*(family.study for family in FAMILIES), *SIDE_STUDIES]))

LEAGUE_STUDY = players.FAMILY.study
"""Every template reads its summary as `league`, so there is no site without it."""
