"""Quarto and the browser libraries: found, or fetched once."""
