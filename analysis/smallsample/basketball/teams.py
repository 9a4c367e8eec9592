"""Teams' names and addresses. Tallies hold only what the files call a team, usually a code."""

from smallsample.project.slugs import slug

_NAMES = {
    "NBA": {
        "ATL": "Atlanta Hawks",
        "BKN BRK": "Brooklyn Nets",
        "BOS": "Boston Celtics",
        "CHA CHO": "Charlotte Hornets",
        "CHI": "Chicago Bulls",
        "CLE": "Cleveland Cavaliers",
        "DAL": "Dallas Mavericks",
        "DEN": "Denver Nuggets",
        "DET": "Detroit Pistons",
        "GSW GS": "Golden State Warriors",
        "HOU": "Houston Rockets",
        "IND": "Indiana Pacers",
        "LAC": "Los Angeles Clippers",
        "LAL": "Los Angeles Lakers",
        "MEM": "Memphis Grizzlies",
        "MIA": "Miami Heat",
        "MIL": "Milwaukee Bucks",
        "MIN": "Minnesota Timberwolves",
        "NJN NJ": "New Jersey Nets",
        "NOP NO": "New Orleans Pelicans",
        "NYK NY": "New York Knicks",
        "OKC": "Oklahoma City Thunder",
        "ORL": "Orlando Magic",
        "PHI": "Philadelphia 76ers",
        "PHX PHO": "Phoenix Suns",
        "POR": "Portland Trail Blazers",
        "SAC": "Sacramento Kings",
        "SAS SA": "San Antonio Spurs",
        "SEA": "Seattle SuperSonics",
        "TOR": "Toronto Raptors",
        "UTA UTAH": "Utah Jazz",
        "VAN": "Vancouver Grizzlies",
        "WAS WSH": "Washington Wizards",
    },
    "WNBA": {
        "ATL": "Atlanta Dream",
        "CHI": "Chicago Sky",
        "CON CONN": "Connecticut Sun",
        "DAL": "Dallas Wings",
        "GSV GS": "Golden State Valkyries",
        "IND": "Indiana Fever",
        "LAS LA": "Los Angeles Sparks",
        "LVA LV": "Las Vegas Aces",
        "MIN": "Minnesota Lynx",
        "NYL NY": "New York Liberty",
        "PDX POR": "Portland Fire",
        "PHO PHX": "Phoenix Mercury",
        "SEA": "Seattle Storm",
        "TOR": "Toronto Tempo",
        "WAS WSH": "Washington Mystics",
    },
}


def team_name(league: str, code: str) -> str:
    """The name that a team has today, or its code where that is not known."""
    names = _NAMES.get(league.upper(), {})
    return next((name for codes, name in names.items() if code in codes.split()), code)


def team_key(code: str) -> str:
    """The last part of the address of a team's page."""
    return slug(code) or "team"
