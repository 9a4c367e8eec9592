"""From rows of games to one phase's tallies, without ever counting less than they already hold."""
