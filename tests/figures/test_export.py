import numpy as np
import plotly.express as px
import plotly.graph_objects as go
import pytest
from tests.figures.gallery import drawn_by_matplotlib, plotly_figures

from smallsample.errors import SmallSampleError
from smallsample.figures.bundles import base_maps, bundle_for
from smallsample.figures.export import exported


def test_a_page_gets_the_smallest_bundle_that_holds_its_traces():
    figures = {name: exported(figure) for name, figure in plotly_figures().items()}
    needs = {"dates": "basic", "violin": "cartesian", "states": "geo", "space": "gl3d"}
    assert {name: bundle_for([figures[name]]) for name in needs} == needs
    assert bundle_for([figures["violin"], figures["space"]]) == "full"
    assert base_maps(figures["states"]) == {"usa_110m.json"}
    assert len(figures["frames"]["frames"]) == 2


def test_typed_arrays_become_lists_and_plotly_s_colours_the_site_s():
    (heatmap,) = exported(px.imshow(np.array([[1.5, np.nan], [3, 4]])))["data"]
    assert heatmap["z"] == [[1.5, None], [3, 4]]
    (bars,) = exported(px.bar(y=np.array([3, 300])))["data"]
    assert (bars["y"], bars["marker"]["color"]) == ([3, 300], "var(--accent)")


@pytest.mark.parametrize(
    ("figure", "named"),
    [
        (go.Figure(go.Scattermap(lat=[1], lon=[1])), "`scattermap` trace loads map tiles"),
        ({"data": [{"type": "violins"}]}, "no trace `violins`"),
        (go.Figure(go.Choropleth(geojson="https://maps.example/a.json")), "maps.example"),
        (px.bar(y=[1]).add_layout_image(source="https://logos.example/a.png"), "logos.example"),
        (go.Figure(), "no traces"),
        ([1, 2], "it is a list"),
    ],
)
def test_what_cannot_be_drawn_is_refused_by_name(figure, named):
    with pytest.raises(SmallSampleError, match=named):
        exported(figure)


def test_a_matplotlib_figure_or_its_axes_give_the_same_bytes_every_time():
    first, second = exported(drawn_by_matplotlib()), exported(drawn_by_matplotlib().axes[0])
    assert first == second
    assert ">⟦axis⟧<" in first["picture"]["svg"]


@pytest.mark.slow
def test_an_arviz_plot():
    import arviz as az

    trace = az.from_dict({"posterior": {"warmth": np.random.default_rng(0).normal(size=(2, 50))}})
    assert ">warmth<" in exported(az.plot_trace(trace))["picture"]["svg"]
