"""What a fitted skill model says of each player."""
