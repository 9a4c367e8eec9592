"""Teams: how much of what they and their opponents shoot is luck, and what to expect next."""

from smallsample.models.teams.forecasts import lasting_share, team_forecasts
from smallsample.models.teams.seasons import opponent_seasons, team_seasons

__all__ = ["lasting_share", "opponent_seasons", "team_forecasts", "team_seasons"]
