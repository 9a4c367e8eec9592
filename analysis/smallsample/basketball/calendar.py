"""When a league plays its regular season."""

from dataclasses import dataclass
from datetime import date

from smallsample.errors import SmallSampleError


@dataclass(frozen=True)
class Calendar:
    opens: tuple[int, int]
    """The usual month and day of the first game, as `closes` is of the last."""
    closes: tuple[int, int]
    games: int | None = None
    """The most that a team plays today, where that is fixed."""

    @property
    def spans_new_year(self) -> bool:
        return self.closes < self.opens

    def opening(self, year: int) -> date:
        """Of the season that starts in a year, as is `closing`."""
        return date(year, *self.opens)

    def closing(self, year: int) -> date:
        return date(year + self.spans_new_year, *self.closes)


WINTER = Calendar(opens=(10, 15), closes=(4, 15))
SUMMER = Calendar(opens=(5, 15), closes=(9, 15))


class NotADateError(SmallSampleError, ValueError):
    """A `ValueError` too, so that the command line reports it as a wrong option."""


def parse_day(given: date | str) -> date:
    """A day that the user gives, as YYYY-MM-DD. A time after it is ignored."""
    try:
        return date.fromisoformat(str(given).partition(" ")[0])
    except ValueError:
        raise NotADateError(f"'{given}' is not a date. Write it as YYYY-MM-DD.") from None
