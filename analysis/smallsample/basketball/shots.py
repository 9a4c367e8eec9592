"""The table of shots. A row here, and its words in the catalogues, is all that a shot needs."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from smallsample.basketball import court


@dataclass(frozen=True)
class Prior:
    """Round numbers that suit any league. A spread of 0.2 logits is four or five points."""

    rate: float
    """Of the league, before any shot is seen."""
    spread: float
    """Of lasting skill among players who look alike, in logits."""
    form: float
    """Of the swings that pass within weeks, in logits."""


@dataclass(frozen=True)
class Shot:
    name: str
    parent: str | None = None
    """The shot that this is a kind of. Shots with one parent do not overlap."""
    points: int | None = None
    """What tells a field goal with no parent from the others."""
    where: Callable[[pl.Expr, pl.Expr], pl.Expr] | None = None
    """What tells it among its parent's attempts, from x and y. The first row that holds wins."""
    made_headers: str = ""
    """What files call its makes besides `made`, best first, in lower-case letters and digits.

    With no column of attempts beside it, such a column may hold both, as in 2-5.
    """
    attempt_headers: str = ""
    prior: Prior | None = None
    """Without one, the shot is counted and not modelled."""

    @property
    def made(self) -> str:
        return f"{self.name}_made"

    @property
    def attempts(self) -> str:
        return f"{self.name}_attempts"


THREE = Shot(
    "three",
    points=3,
    made_headers="fg3m 3pm 3p 3ptm 3fgm tpm threepointersmade threepointfieldgoalsmade threesmade "
    "3pmade 3ptmade 3pc t3c t3a t3m 3pa triplesanotados triplesconvertidos triplesencestados "
    "triplesacertados triplesmetidos triples fg3 fieldgoalsmade3 threepointsmade threepm threefg "
    "madethreepointfieldgoals 3pfgm fgm3 t3convertidos t3anotados 3p3pa 3pm3pa 3pma 3ptma 3fg3fga "
    "3fgma 3fgfga 3pt 3pts 3fg t3 threes",
    attempt_headers="3pi t3i fg3a 3pa 3pta 3fga tpa threepointersattempted "
    "threepointfieldgoalsattempted threesattempted 3pattempts 3ptattempts triplesintentados "
    "tripleslanzados triplesintentos intentosdetriple fieldgoalsattempted3 threepointsattempted "
    "threepa threeattempts attemptedthreepointfieldgoals 3pfga fga3 t3intentados",
    prior=Prior(rate=1 / 3, spread=0.15, form=0.07),
)
FREE_THROW = Shot(
    "free_throw",
    made_headers="ftm ft freethrowsmade ftmade tla tlc tlm t1a t1c tlanotados tlconvertidos "
    "tiroslibresanotados libresanotados tiroslibresconvertidos libresconvertidos "
    "tiroslibresencestados tiroslibresacertados tiroslibresmetidos tiroslibres ftpoints "
    "madefreethrows t1convertidos t1anotados ftfta ftmfta ftma t1 tl freethrows",
    attempt_headers="fta freethrowsattempted ftattempts tli t1i tlintentados "
    "tiroslibresintentados libresintentados tiroslibreslanzados attemptedfreethrows t1intentados",
    prior=Prior(rate=3 / 4, spread=0.4, form=0.2),
)
TWO = Shot(
    "two",
    points=2,
    made_headers="fg2m 2pm 2p 2ptm 2fgm twopointersmade twopointfieldgoalsmade twosmade 2pmade "
    "2ptmade 2pc t2c t2a t2m 2pa doblesanotados doblesconvertidos doblesencestados "
    "doblesacertados doblesmetidos tirosde2anotados tirosdedosanotados dobles fg2 "
    "fieldgoalsmade2 twopointsmade twopm twofg fgm2 t2convertidos t2anotados 2p2pa 2pm2pa 2pma "
    "2ptma 2fg2fga 2fgma 2pt 2pts 2fg t2 twos",
    attempt_headers="2pi t2i fg2a 2pa 2pta 2fga twopointersattempted twopointfieldgoalsattempted "
    "twosattempted 2pattempts 2ptattempts doblesintentados dobleslanzados doblesintentos "
    "tirosde2intentados tirosdedosintentados fieldgoalsattempted2 twopointsattempted twopa "
    "twoattempts fga2 t2intentados",
    prior=Prior(rate=1 / 2, spread=0.2, form=0.07),
)
_ROWS = [
    THREE,
    FREE_THROW,
    TWO,
    Shot("rim", "two", where=court.at_rim, prior=Prior(rate=0.6, spread=0.2, form=0.07)),
    Shot("paint", "two", where=court.in_lane, prior=Prior(rate=0.4, spread=0.2, form=0.07)),
    Shot("mid_range", "two", where=court.elsewhere, prior=Prior(rate=0.4, spread=0.15, form=0.07)),
    Shot("corner_three", "three", where=court.in_corner),
    Shot("above_break_three", "three", where=court.elsewhere),
]
SHOTS = {shot.name: shot for shot in _ROWS}
WHOLE_SHOTS = [shot for shot in _ROWS if shot.parent is None]
"""Those that are no kind of another, and so do not overlap."""

FIELD_GOALS = Shot(
    "field_goal",
    made_headers="fgm fg fieldgoalsmade fgmade tca tcc tcm tcanotados tcconvertidos "
    "tirosdecampoanotados tirosdecampoconvertidos tirosdecampoencestados tirosdecampo "
    "madefieldgoals fieldgoals fgfga fgmfga fgma tc",
    attempt_headers="fga fieldgoalsattempted fgattempts tci tcintentados tirosdecampointentados "
    "tirosdecampolanzados attemptedfieldgoals fieldattempts",
)
"""Twos and threes together, as box scores give them. They are read, and never stored."""


def is_attempt_of(shot: Shot, points: pl.Expr, x: pl.Expr, y: pl.Expr) -> pl.Expr | None:
    """Whether a field goal is this shot. None for a shot that points and place cannot tell."""
    if shot.parent is None:
        return None if shot.points is None else points == shot.points
    told = is_attempt_of(SHOTS[shot.parent], points, x, y)
    if told is None or shot.where is None:
        return None
    kinds = [row.where for row in SHOTS.values() if row.parent == shot.parent and row.where]
    kinds.sort(key=lambda where: where is court.elsewhere)
    taken = [where(x, y) for where in kinds[: kinds.index(shot.where)]]
    return told & shot.where(x, y) & ~pl.any_horizontal(False, *taken)
