"""Games that ESPN files as regular season and leagues do not count."""

import polars as pl

from smallsample.basketball.leagues import LEAGUES, League
from smallsample.errors import SmallSampleError
from smallsample.sources.options import Options
from smallsample.sources.rows import among
from smallsample.sources.table import Table
from smallsample.tallies.tables import COUNTS

_FEW_GAMES = 4
"""No team made up for an All-Star weekend plays more."""
_MANY_GAMES = 10
# ESPN's game ids are unique across leagues, and a file may not say whose it is.
_CUP_FINALS = [game_id for league in LEAGUES if league.cup for game_id in league.cup.finals]
_TEAM = ["season", "side"]


def leave_out_exhibitions(table: Table, league: League, options: Options) -> None:
    table.set(side=pl.coalesce("team_id", "team", "team_name"))
    table.leave_out(among(_all_star_games(table.rows)), "All-Star")
    table.leave_out(among(_second_copies(table.rows)), "games filed twice")
    table.leave_out(pl.col("game_id").is_in(_CUP_FINALS), "Cup final")
    if league.cup and not options.phase:
        regular = table.rows.remove("playoffs")
        for _, season in regular.group_by("season", maintain_order=True):
            table.leave_out(pl.col("game_id").is_in(_final(table, season, league)), "Cup final")


def _all_star_games(rows: pl.DataFrame) -> pl.Series:
    """Between two teams that hardly play, while their players or the league play on."""
    games = pl.col("games_played")
    rows = rows.with_columns(games_played=pl.col("game_id").n_unique().over(_TEAM))
    borrowed = games < games.max().over("season", "player_id")
    rows = rows.with_columns(borrowed=borrowed, most=games.max().over("season"))
    made_up = (games <= _FEW_GAMES) & (
        (pl.col("borrowed").mean().over(_TEAM) > 0.5) | (pl.col("most") >= _MANY_GAMES)
    )
    both = made_up.all().over("game_id") & (pl.col("side").n_unique().over("game_id") == 2)
    # A file of that night alone has only the teams' names to go by.
    named = pl.col("team_name").str.contains(r"(?i)^team |all.?star|^(east|west)$").fill_null(False)
    return rows.remove("playoffs").filter(both | named.all().over("game_id"))["game_id"]


def _second_copies(rows: pl.DataFrame) -> pl.Series:
    """Of two ids with the same day and teams, or the same box score, the less complete."""
    games = rows.group_by("game_id").agg(
        pl.len(),
        pl.first("date"),
        sides=pl.col("side").unique().sort().str.join(" "),
        box=pl.struct("player_id", "minutes", *COUNTS).hash().sum(),
    )
    games = games.sort("len", "game_id", descending=[True, False])
    same_day = ~pl.struct("date", "sides").is_first_distinct() & (pl.col("sides") != "")
    same_box = ~pl.col("box").is_first_distinct() & (pl.col("len") >= 10)
    return games.filter(same_day | same_box)["game_id"]


def _final(table: Table, rows: pl.DataFrame, league: League) -> list[str]:
    """A cup final whose id is not listed. It has its day to itself, and is one game too many."""
    games = rows.group_by("game_id").agg(pl.first("date"), sides=pl.col("side").unique())
    alone = games.filter(pl.col("date").is_unique())
    played = rows.group_by("side").agg(games=pl.col("game_id").n_unique())
    fewest, last_day = min(played["games"]), max(games["date"])
    ahead = played.filter(pl.col("games") > fewest)
    if not league.cup or played.height < 4:
        return []
    if ahead["games"].to_list() == [fewest + 1] * 2 and fewest >= _FEW_GAMES:
        theirs = pl.col("sides").list.set_intersection(ahead["side"].to_list()).list.len() == 2
        meetings = games.filter(theirs, pl.col("date") < last_day)
        lone = meetings.join(alone, on="game_id", how="semi")
        if lone.height == 1 and fewest >= _MANY_GAMES:
            return lone["game_id"].to_list()
        suspects = lone if lone.height else meetings
    elif ahead.height and int(rows["season"][0][:4]) > league.cup.listed_until:
        day = pl.col("date").dt.to_string("%m-%d")
        first, last = league.cup.played_between
        suspects = alone.filter(day >= first, day <= last)
    else:
        return []
    if suspects.height:
        listed = suspects.sort("date").select(pl.format("{} of {}", "game_id", "date")).to_series()
        raise SmallSampleError(
            f"{table.origin}: game {' or '.join(listed)} may be the cup final, which ESPN files as "
            "regular season and the league does not count. Delete the final's rows, if it is "
            "there, and pass --phase regular."
        )
    return []
