"""Which phase and league a row belongs to, where a column says so."""

import re

import polars as pl

from smallsample.basketball.leagues import LEAGUES, league_named
from smallsample.errors import SmallSampleError
from smallsample.sources.cells import each_distinct
from smallsample.sources.headers import simplify
from smallsample.sources.options import Options
from smallsample.sources.report import some
from smallsample.sources.table import Table

REGULAR, PLAYOFFS = "regular", "playoffs"
KINDS_BY_DIGIT = {
    "1": "pre-season",
    "2": REGULAR,
    "3": "All-Star",
    "4": PLAYOFFS,
    "5": "play-in",
    "6": "Cup final",
}
"""In stats.nba.com's game ids and season ids."""
NEITHER = "neither regular season nor playoffs"

# The first that matches a simplified cell decides.
_KINDS_BY_WORD = {
    "pre-season": "preseason|pretemporada|^pre$|friendly|amistos|exhibi|scrimmage|^1$",
    "All-Star": "allstar",
    "play-in": "playin|^pi$|^5$",
    NEITHER: "college|showcase|summerleague|^(super)?(cup|copa)|cup.*final",
    PLAYOFFS: "playoff|post(season|temporada)|^(po|ff|post|nit|ncaa|ctourn|[34])$|final|cuartos|"
    "semi|four|octavos|eliminatoria|^round(64|32|16|8)$",
    REGULAR: "regular|^reg(conf|nonconf)?$|^(rs|ts|lr|2|league|liga)$|top(16|sixteen)|group|grupo|"
    "^(non)?conf(erence)?$|(nba|emirates)cup|inseason|(primera|segunda)(fase|vuelta)",
}
_FLAGS = dict.fromkeys(("1", "true", "t", "yes", "y", "si"), PLAYOFFS) | dict.fromkeys(
    ("0", "false", "f", "no", "n"), REGULAR
)
_LEAGUE_CODES = {league.game_id_prefix: league.name for league in LEAGUES}


def read_phase(table: Table, options: Options) -> None:
    """Set `playoffs` from whatever says it, and leave out the rows of neither phase."""
    # So plain a header as "type" may be of anything.
    is_phase = each_distinct(table, "type", _kind).is_not_null() & ~_is_number("type")
    if not table.has("season_type") and table.any(is_phase):
        table.use_as("season_type", "type")
    by_digit = pl.col("season_id").str.extract(r"^(\d)\d{4}(\.0)?$")
    told = pl.coalesce(
        by_digit.replace_strict(KINDS_BY_DIGIT, default=None, return_dtype=pl.String),
        each_distinct(table, "season_type", _kind),
        each_distinct(table, "is_playoffs", lambda text: _FLAGS.get(_word(text)) or _kind(text)),
        pl.lit(options.phase, pl.String),
    )
    table.set(game_kind=told)
    for field in ("season_type", "is_playoffs"):
        table.refuse(
            pl.col(field).is_not_null() & pl.col("game_kind").is_null(),
            field,
            "is not a known phase. Write regular, playoffs or friendly, or say with --phase "
            "regular or --phase playoffs what such rows are",
        )
    table.says_phase = table.any(pl.col("game_kind").is_not_null())
    if not table.says_phase and re.search("playoff|postseason", simplify(table.origin)):
        raise SmallSampleError(
            f"{table.origin}: its name speaks of playoffs, and no column says which rows are. "
            "Pass --phase playoffs or --phase regular, or add a phase column."
        )
    keep_phases(table, pl.col("game_kind").fill_null(REGULAR))


def keep_phases(table: Table, kind: pl.Expr) -> None:
    table.set(game_kind=kind)
    present = set(table.rows["game_kind"].unique()) - {REGULAR, PLAYOFFS}
    for name in (*KINDS_BY_DIGIT.values(), NEITHER):
        if name in present:
            table.leave_out(pl.col("game_kind") == name, name)
    table.set(playoffs=pl.col("game_kind") == PLAYOFFS)


def read_league(table: Table, options: Options) -> str:
    """The league that the table's column names. Of several, only the site's rows are kept."""
    table.set(league=each_distinct(table, "league", _league))
    named = table.rows["league"].drop_nulls().unique().sort()
    by_key = {simplify(name): name for name in named}
    if len(by_key) <= 1:
        name = next(iter(named), "")
        return name if league_named(name).calendar or not options.league else options.league
    wanted = options.league or options.site_league
    if simplify(wanted) not in by_key:
        raise SmallSampleError(
            f"{table.origin}: column {table.headers['league']} names several leagues "
            f'({some(named)}), and a site holds one. Choose it, as in --league "{named[-1]}", '
            "or count them all as one with --column league=."
        )
    table.leave_out(each_distinct(table, "league", simplify) != simplify(wanted), "other leagues")
    return wanted


def _league(text: str) -> str:
    return _LEAGUE_CODES.get(text.removesuffix(".0").zfill(2), league_named(text).name)


def _word(text: str) -> str:
    return simplify(text.removesuffix(".0"))


def _kind(text: str) -> str | None:
    word = _word(text)
    return next((kind for kind, words in _KINDS_BY_WORD.items() if re.search(words, word)), None)


def _is_number(field: str) -> pl.Expr:
    return pl.col(field).cast(pl.Float64, strict=False).is_not_null()
