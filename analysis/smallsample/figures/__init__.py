"""Plotly figures, free of language and theme."""
