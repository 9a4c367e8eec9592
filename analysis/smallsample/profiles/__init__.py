"""The tables behind the player pages, the leaderboards and the home page."""
