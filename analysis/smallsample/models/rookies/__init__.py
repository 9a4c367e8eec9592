"""Tomás Capretto's two models of rookies' first and second free throws."""
