"""Every player's skill, given the parameters that they share."""
