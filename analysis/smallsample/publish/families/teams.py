"""A page for each team, and the table of them all."""

from collections.abc import Iterator
from typing import Any

from smallsample.publish.cards.card import Card, Figure
from smallsample.publish.exports import Exports, Row
from smallsample.publish.families.courts import court_titles, courts
from smallsample.publish.families.family import INDEX, Family
from smallsample.publish.output.parts import Part, write_objects
from smallsample.publish.output.spreadsheet import write_each
from smallsample.publish.text.catalogue import Catalogue


def _pages(exports: Exports) -> Iterator[tuple[str, Row]]:
    """Each team's row. Under it, `seasons` goes by season, side and shot."""
    titles = court_titles(exports, "team_top_zones", "team")
    teams: dict[str, Any] = {
        row["team"]: row | {"seasons": {}, "forecasts": {}, "court": titles.get(row["team"])}
        for row in exports.rows("teams")
    }
    for row in exports.rows("team_seasons"):
        sides = teams[row["team"]]["seasons"].setdefault(row["season"], {})
        sides.setdefault(row["side"], {})[row["shot"]] = row
    for row in exports.rows("team_forecasts"):
        teams[row["team"]]["forecasts"][row["side"], row["shot"]] = row
    rosters = exports.table("rosters").rows_by_key("team", named=True)
    for team in teams.values():
        team["now"] = team["seasons"][team["last_season"]]
        team["lead_shot"] = next(s for s in exports.summary["shots"] if s in team["now"]["for"])
        team["luck"] = team["now"].get("both", team["now"]["for"])["all"]
        team["roster"] = rosters[team["team"]]
    lasting = {(row["side"], row["shot"]): row for row in exports.rows("lasting")}
    current = [team for team in teams.values() if team["last_season"] == exports.data["season"]]
    current.sort(key=lambda team: -team["luck"]["luck_points"])
    for team in teams.values():
        yield team["key"], {"team": team, "lasting": lasting}
    former = [team for team in teams.values() if team not in current]
    yield INDEX, {"teams": current, "former": former}


def _write_data(part: Part, exports: Exports) -> None:
    keys = exports.table("teams").select("team", "key")
    if "team_places" in exports.columns:
        charts = courts(exports, "team_places", "team_top_zones", "team").join(keys, on="team")
        write_objects(part, charts.select("key", "court"), "data/teams/{}.json")
    for table, folder in {"team_seasons": "by-team", "team_places": "by-team/places"}.items():
        if table in exports.columns:
            rows = exports.table(table).join(keys, on="team", maintain_order="left")
            write_each(part, rows, "key", f"downloads/players/{folder}/{{}}.csv")


def _card(values: Row, words: Catalogue) -> Card | None:
    if "team" not in values:
        return None
    team, write = values["team"], words.formats.named
    now = team["now"]["for"][team["lead_shot"]]
    rates = {
        "mean": now["expected"],
        "lower": now["expected_lower"],
        "upper": now["expected_upper"],
    }
    predicted = write["pct"](now["expected"]), words.text("card.interval", **rates)
    return Card(
        team["name"],
        words.text("card.subject", **now),
        Figure(words.text("team.predicted"), *predicted),
        Figure(words.text("key.raw"), write["pct"](now["raw"]), words.text("made_of", **now)),
        rates | {"raw": now["raw"]},
    )


FAMILY = Family(
    "teams",
    study="players",
    pages=_pages,
    template="team.html",
    index_template="teams.html",
    write_data=_write_data,
    card=_card,
    needs="teams",
)
