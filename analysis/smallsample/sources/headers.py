"""The column names that each source gives to the things we read."""

import re
from collections.abc import Sequence

from anyascii import anyascii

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
    "season_id": "seasonid",
    "season_type": "seasontype",
    "games": "g gp games pj partidos",
    "minutes": "minutes min mins mp minutos",
    "three_attempts": "3pi t3i fg3a 3pa 3pta 3fga tpa threepointersattempted threeattempts "
    "threepointfieldgoalsattempted threesattempted 3pattempts 3ptattempts triplesintentados "
    "tripleslanzados triplesintentos intentosdetriple",
    "three_made": "fg3m 3pm 3p 3ptm 3fgm tpm threepointersmade threemade threepointfieldgoalsmade "
    "threesmade 3pmade 3ptmade 3pc t3c t3a t3m 3pa triplesanotados triplesconvertidos "
    "triplesencestados triplesacertados triplesmetidos triples",
    "free_throw_attempts": "fta freethrowsattempted freethrowattempts ftattempts tli t1i "
    "tlintentados tiroslibresintentados libresintentados tiroslibreslanzados",
    "free_throw_made": "ftm ft freethrowsmade freethrowmade ftmade tla tlc tlm t1a t1c tlanotados "
    "tlconvertidos tiroslibresanotados libresanotados tiroslibresconvertidos libresconvertidos "
    "tiroslibresencestados tiroslibresacertados tiroslibresmetidos tiroslibres",
    "percentage": "fg3pct ftpct 3p% ft% t3% tl%",
    "absence": "didnotplay comment",
    "league_image": "teamlogo athleteheadshothref",
    "rank": "rk",
    "age": "age",
    "event": "eventnum actionnumber",
    "action": "eventmsgtype actiontype",
    "sub_type": "subtype",
    "descriptor": "descriptor",
    "quarter": "period",
    "clock": "pctimestring clock",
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


def simplify(header: str | None) -> str:
    return re.sub(r"[^a-z0-9%]", "", anyascii(header or "").lower())


def find_fields(headers: Sequence[str | None]) -> dict[str, int]:
    """The position of each field among a file's headers."""
    free = {simplify(header): index for index, header in reversed(list(enumerate(headers)))}
    fields = {}
    for field, names in NAMES.items():
        if name := next((name for name in names.split() if name in free), None):
            fields[field] = free.pop(name)
    return fields
