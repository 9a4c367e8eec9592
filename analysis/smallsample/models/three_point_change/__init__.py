"""A published model of three-point change, which takes two seasons to be unrelated."""
