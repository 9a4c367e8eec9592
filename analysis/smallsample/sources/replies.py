"""The tables in a JSON document: a league's reply, or lists of records."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.table import Grid, UnknownLayoutError

_SAID_BY_REQUEST = {"Season": "season", "SeasonType": "season_type", "LeagueID": "league"}


def grids_in(origin: str, document: Any) -> Iterator[Grid]:
    match document:
        case {"resultSets": results} | {"resultSet": results}:
            asked = document.get("parameters")
            asked = asked if isinstance(asked, dict) else {}
            facts = {field: str(asked[k]) for k, field in _SAID_BY_REQUEST.items() if asked.get(k)}
            results = results if isinstance(results, list) else [results]
            for result in results:
                name = result.get("name", "") if isinstance(result, dict) else ""
                yield from _named(origin, str(name), result, len(results), facts)
        case {"headers": [*headers], "rowSet": [*rows]} if _all(rows, list):
            yield _from_values(origin, headers, rows)
        case {"game": {"gameId": game_id, "actions": [*actions]}} if _all(actions, dict):
            yield from grids_in(origin, [action | {"gameId": game_id} for action in actions])
        case {"boxScoreTraditional": game} | {"game": game}:
            yield from grids_in(origin, _box_score(game))
        case {"leagueSchedule": {"gameDates": [*days]}} if _all(days, dict):
            yield from grids_in(origin, [game for day in days for game in day.get("games", [])])
        case [*records] if _all(records, dict):
            keys = list(dict.fromkeys(key for record in records for key in record))
            yield _from_values(origin, keys, [[record.get(k) for k in keys] for record in records])
        case dict() if lists := {k: v for k, v in document.items() if v and _all(v, dict)}:
            for name, records in lists.items():
                yield from _named(origin, name, records, len(lists), {})
        case _:
            raise UnknownLayoutError(
                f"{origin} holds no table. JSON must be a stats.nba.com or cdn.nba.com reply, "
                "or a list of objects, one for each row."
            )


def _named(origin: str, name: str, part: Any, parts: int, facts: dict[str, str]) -> Iterator[Grid]:
    if name.startswith("SeasonTotals"):
        facts = facts | {"season_type": name.removeprefix("SeasonTotals")}
    for grid in grids_in(f"{origin}, table {name}" if name and parts > 1 else origin, part):
        yield grid._replace(facts=facts)


def _box_score(game: Any) -> list[dict[str, Any]] | None:
    """BoxScoreTraditionalV3 and the live feed nest each player's counts under his team."""
    match game:
        case {"homeTeam": {"players": [*_]} as home, "awayTeam": {"players": [*_]} as away}:
            when = {"gameId": game.get("gameId")}
            when |= {"gameDate": game["gameEt"]} if "gameEt" in game else {}
            return [
                when
                | {"teamTricode": team.get("teamTricode"), "comment": player.get("status")}
                | {key: value for key, value in player.items() if key != "statistics"}
                | (player.get("statistics") or {})
                for team in (home, away)
                for player in team["players"]
            ]
    return None


def _all(items: Any, kind: type) -> bool:
    return isinstance(items, list) and all(isinstance(item, kind) for item in items)


def _from_values(origin: str, headers: list[Any], rows: list[list[Any]]) -> Grid:
    for number, row in enumerate(rows, start=1):
        if len(row) != len(headers):
            raise SmallSampleError(f"{origin}, row {number}: it does not match the headers.")
    cells = pl.LazyFrame(
        pl.Series(str(i), [None if row[i] is None else str(row[i]) for row in rows], pl.String)
        for i in range(len(headers))
    )
    return Grid(origin, [str(header) for header in headers], cells, first_row=1)
