"""A study that takes the ordinary ways: a dict for data, any plotly trace, a matplotlib figure."""

import plotly.graph_objects as go
import polars as pl
import pymc as pm
from matplotlib.figure import Figure

from smallsample.study import Study


def pooled(data) -> pm.Model:
    with pm.Model() as model:
        rate = pm.Beta("rate", 3, 1)
        pm.Binomial("made", n=data["attempts"], p=rate, observed=data["made"])
    return model


def run(study: Study) -> None:
    totals = {"made": pl.sum("free_throw_made"), "attempts": pl.sum("free_throw_attempts")}
    players = study.tallies.shots.group_by("player_id").agg(**totals).sort("player_id")
    data = {name: players[name].to_numpy() for name in totals}
    rates = study.sampler.fit("pooled", pooled, data).draws("rate")

    study.table("players", players)
    study.summary(rate=rates.mean(), seed=study.sampler.seed)
    study.figure("violin", go.Figure(go.Violin(y=rates[:500], name="p")), data="players")
    study.figure("heatmap", go.Figure(go.Heatmap(z=list(data.values()))), data="players")
    picture = Figure(figsize=(5, 2.5))
    picture.subplots().hist(rates, bins=30)
    study.figure("histogram", picture, data="players")
