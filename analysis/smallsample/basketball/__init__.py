"""The game itself: the tables of shots and leagues, calendars and the court."""
