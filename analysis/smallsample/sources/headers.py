"""The column names that each source gives to the things we read."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from anyascii import anyascii

from smallsample.basketball.shots import FIELD_GOALS, FREE_THROW, SHOTS, THREE, TWO
from smallsample.errors import SmallSampleError


def simplify(header: str | None) -> str:
    return re.sub(r"[^a-z0-9%]", "", anyascii(header or "").lower())


# Compared without case, accents, spaces or punctuation. A field takes its first name that the
# file has and no earlier field took, so "3PA" is attempts beside "3PM" and makes beside "3PI".
NAMES = {
    "player_id": "playerid personid player1id idjugador idjugadora playeradditional "
    "additional 9999 pid entityid playercode idplayer jugadorid licencia playerslug bbrefid",
    "row_id": "id",
    "espn_id": "athleteid",
    "name": "playernamei playername displayfirstlast athletedisplayname player1name player "
    "personname jugador jugadora jugadoroa jugadoras jugadores nombrejugador fullname name nombre "
    "shooter athlete players starters",
    "first_name": "firstname playerfirstname",
    "last_name": "familyname lastname playerlastname surname apellido apellidos",
    "team": "teamabbreviation teamtricode player1teamabbreviation team tm equipo "
    "teamcode teamabbr club school",
    "team_id": "teamid",
    "team_name": "teamdisplayname teamname",
    "number": "jersey dorsal jerseynum jerseynumber",
    "game_id": "gameid gamecode idpartido partidoid matchid idgame gamenumber game partido",
    "round": "round jornada",
    "matchup": "matchup opponent opp rival oponente",
    "date": "gamedate gamedateest gamedatetimeest dategame matchdate date fecha "
    "fechadelpartido day dia",
    "season": "season temporada seasonyear seasoncode yearseason",
    "year": "year ano",
    "league": "league lg liga leagueid competition competicion",
    "season_id": "seasonid",
    "season_type": "seasontype gametype typeseason phase fase stage tipodepartido tipopartido",
    "is_playoffs": "playoffs playoff isplayoff isplayoffs postseason ispostseason",
    "type": "type tipo",
    "games": "g gp games gamesplayed pj partidos",
    "minutes": "minutes min mins mp minutos numminutes minutesplayed",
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


USUAL_NAMES = {
    "name": "player",
    "game_id": "game",
    "matchup": "opponent",
    "season_type": "phase",
    THREE.made: "3pm",
    THREE.attempts: "3pa",
    FREE_THROW.made: "ftm",
    FREE_THROW.attempts: "fta",
    TWO.made: "2pm",
    TWO.attempts: "2pa",
    FIELD_GOALS.made: "fgm",
    FIELD_GOALS.attempts: "fga",
    "points": "SHOT_TYPE",
}

# The fields that each kind of layout reads.
WHEN = {"game_id", "date", "season", "season_id", "season_type", "is_playoffs", "league"}
_WHO = {"player_id", "espn_id", "name", "first_name", "last_name"}
_PLAYED = WHEN | _WHO | {"team", "number", "matchup", "position"}
_COUNTS = {c for shot in (*SHOTS.values(), FIELD_GOALS) for c in (shot.made, shot.attempts)}
BOX_SCORE = _PLAYED | _COUNTS | {"games", "minutes", "absence"}
THROWS = _PLAYED | {"made", "place", "trip_size", "description"}
_CLOCK = {"event", "quarter", "clock", "minutes_left", "seconds_left"}
_WHAT = {"action", "sub_type", "descriptor", "description", "away_description"}
_SHOT = {"x", "y", "points", "made", "made_flag"}
EVENTS = (_PLAYED - {"position"}) | _CLOCK | _WHAT | _SHOT | {"team_name", "home", "away"}
_CAREER = {"listed_season", "last_season", "experience"}
PERSON = _WHO | _CAREER | {"position", "height", "birth_date", "country"}

_NAMES_OF = {field: names.split() for field, names in NAMES.items()}
_KNOWN = {name for names in _NAMES_OF.values() for name in names}


def find_fields(headers: Sequence[str | None], columns: Mapping[str, str]) -> dict[str, int]:
    """The position of each field among a file's headers. The user's `columns` come first."""
    texts = [(header or "").strip() for header in headers]
    fields = {
        field: index
        for field, header in columns.items()
        if header and (index := position_of(header, texts)) is not None
    }
    free = {
        _as_known(text): index
        for index, text in reversed(list(enumerate(texts)))
        if index not in fields.values()
    }
    if _KNOWN.isdisjoint(free):
        return fields
    for field, names in _NAMES_OF.items():
        wanted = field not in fields and columns.get(field) != ""
        if wanted and (name := next((name for name in names if name in free), None)):
            fields[field] = free.pop(name)
    return fields


def position_of(header: str, headers: Sequence[str]) -> int | None:
    """Of a header that the user typed: as it stands, or else with any case and punctuation."""
    for same in (str, simplify):
        if same(header) and same(header) in (texts := [same(text) for text in headers]):
            return texts.index(same(header))
    return None


def parse_columns(pairs: Sequence[str]) -> dict[str, str]:
    """Each FIELD=HEADER, by field. A field goes by any of its names."""
    columns = {}
    for pair in pairs:
        name, equals, header = pair.partition("=")
        by_alias = find_fields([name], {})
        field = name if name in NAMES else next(iter(by_alias), None)
        if not (equals and field):
            usual = ", ".join(sorted({*USUAL_NAMES.values(), "date", "team"} - {"SHOT_TYPE"}))
            raise SmallSampleError(
                f"--column {pair} is not FIELD=HEADER, as in 3pm=x3p. Among the fields are "
                f"{usual}, player_id, season, league, minutes and position."
            )
        columns[field] = header.strip()
    return columns


@lru_cache(4096)
def _as_known(header: str) -> str:
    """R puts an x before a header that starts with a digit, and exports add "total" to theirs."""
    name = simplify(header)
    return (
        name if name in _KNOWN else re.sub(r"^x(?=\d)|^total(?=.{2})|(?<=.{2})totals?$", "", name)
    )
