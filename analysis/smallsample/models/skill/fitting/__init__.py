"""The posterior of the parameters that all players share."""
