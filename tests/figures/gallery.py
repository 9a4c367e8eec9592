"""A study that exports figures of every kind, made as their authors make them."""

import matplotlib.pyplot as plt
import numpy as np
import plotly.express as px
import plotly.graph_objects as go
import polars as pl

from smallsample.figures.axes import count_axis, rate_axis
from smallsample.figures.base import literal, word
from smallsample.figures.intervals import Intervals, interval_rows
from smallsample.figures.scatter import Points, scatter


def drawn_by_matplotlib():
    figure, axes = plt.subplots(figsize=(6, 3))
    axes.scatter([1, 2, 3], [2, 1, 3])
    axes.set_xlabel(word("axis"))
    return figure


def plotly_figures():
    rng = np.random.default_rng(0)
    shots = pl.DataFrame({name: rng.normal(size=60) for name in "xyz"} | {"side": ["a", "b"] * 30})
    days = np.arange("2025-01-01", "2025-09-01", 20, dtype="datetime64[D]")
    return {
        "violin": px.violin(shots, y="x", color="side", title="A title of its own"),
        "heatmap": px.imshow(rng.random((4, 6)), text_auto=".0%"),
        "facets": px.histogram(shots, x="x", color="side", facet_col="side"),
        "dates": px.line(x=days, y=rng.random(len(days))).update_yaxes(tickformat="$,.2f"),
        "polar": px.line_polar(r=[1, 3, 2], theta=["rim", "paint", "three"], line_close=True),
        "space": px.scatter_3d(shots, x="x", y="y", z="z"),
        "states": px.choropleth(
            locations=["CA", "TX"], locationmode="USA-states", color=[1, 2], scope="usa"
        ),
        "frames": px.scatter(shots, x="x", y="y", animation_frame="side"),
        "table": go.Figure(go.Table(header={"values": ["A"]}, cells={"values": [[1, 2]]})),
    }


def run(study):
    players = study.tallies.players.select("player_id", "name").sort("name")
    players = players.with_columns(rate=np.linspace(0.76, 0.772, players.height))
    study.table("players", players)
    names, ids, rates = list(map(literal, players["name"])), players["player_id"], players["rate"]
    points = Points("", rates, np.arange(len(rates)) / 5, names, ids=ids)
    figures = {
        "rows": interval_rows(names, [Intervals("", rates)], rate_axis(""), ids=ids, shown=[4, 5]),
        "points": scatter([points], rate_axis(""), count_axis("")),
        "picture": drawn_by_matplotlib(),
    }
    figures |= plotly_figures()
    for name in study.parameters["figures"]:
        study.figure(name, figures[name], data="players")
