"""From tallies to the arrays that the skill model reads."""
