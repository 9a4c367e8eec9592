"""The forecast contest, and the simulation that checks claims of change."""
