"""The column names that each source gives to the things we read."""

import re
from collections.abc import Sequence

from anyascii import anyascii

from smallsample.basketball.shots import FIELD_GOALS, SHOTS


def simplify(header: str | None) -> str:
    return re.sub(r"[^a-z0-9%]", "", anyascii(header or "").lower())


# Compared without case, accents, spaces or punctuation. A field takes its first name that the
# file has and no earlier field took, so "3PA" is attempts beside "3PM" and makes beside "3PI".
NAMES = {
    "player_id": "playerid personid player1id idjugador idjugadora playeradditional",
    "espn_id": "athleteid",
    "name": "playernamei playername displayfirstlast athletedisplayname player1name player "
    "jugador jugadora jugadoroa jugadoras jugadores fullname name nombre shooter",
    "first_name": "firstname playerfirstname",
    "last_name": "familyname lastname playerlastname surname apellido apellidos",
    "team": "teamabbreviation teamtricode player1teamabbreviation team tm equipo",
    "team_name": "teamdisplayname teamname",
    "number": "jersey dorsal",
    "game_id": "gameid game partido",
    "matchup": "matchup opponent opp rival oponente",
    "date": "gamedate date fecha fechadelpartido day dia",
    "season": "season temporada",
    "league": "league lg liga",
    "season_id": "seasonid",
    "season_type": "seasontype",
    "games": "g gp games pj partidos",
    "minutes": "minutes min mins mp minutos",
    **{
        field: f"{headers} {simplify(field)}"
        for shot in (*SHOTS.values(), FIELD_GOALS)
        for field, headers in {
            shot.attempts: shot.attempt_headers,
            shot.made: shot.made_headers,
        }.items()
    },
    "percentage": "fg3pct ftpct 3p% ft% t3% tl%",
    "absence": "didnotplay comment",
    "league_image": "teamlogo athleteheadshothref",
    "rank": "rk",
    "age": "age",
    "event": "eventnum actionnumber gameeventid",
    "action": "eventmsgtype actiontype",
    "sub_type": "subtype",
    "descriptor": "descriptor",
    "quarter": "period",
    "clock": "pctimestring clock",
    "minutes_left": "minutesremaining",
    "seconds_left": "secondsremaining",
    "x": "locx xlegacy",
    "y": "locy ylegacy",
    "points": "shotvalue shottype",
    "made_flag": "shotmadeflag",
    "home": "htm",
    "away": "vtm",
    "description": "description homedescription",
    "away_description": "visitordescription",
    "made": "success made shotresult result outcome make anotado anotada acierto resultado "
    "convertido encestado",
    "place": "attempt shot order throw shotnumber attemptnumber freethrow intento tiro orden "
    "tirolibre lanzamiento",
    "trip_size": "of outof de",
    "attempts": "attempts attempted intentos intentados",
    "listed_season": "fromyear",
    "last_season": "toyear",
    "experience": "exp",
    "position": "position athletepositionabbreviation pos posicion",
    "height": "height",
    "birth_date": "birthdate",
    "country": "country",
}


_KNOWN = {name for names in NAMES.values() for name in names.split()}


def find_fields(headers: Sequence[str | None]) -> dict[str, int]:
    """The position of each field among a file's headers."""
    free = {simplify(header): index for index, header in reversed(list(enumerate(headers)))}
    fields: dict[str, int] = {}
    if _KNOWN.isdisjoint(free):
        return fields
    for field, names in NAMES.items():
        if name := next((name for name in names.split() if name in free), None):
            fields[field] = free.pop(name)
    return fields
