import numpy as np
import plotly.graph_objects as go
import pytest

from smallsample.figures.axes import count_axis, label_axis, points_axis, rate_axis
from smallsample.figures.bundles import bundle_for
from smallsample.figures.densities import Density, densities
from smallsample.figures.export import exported
from smallsample.figures.histogram import histogram
from smallsample.figures.intervals import Intervals, interval_rows
from smallsample.figures.lines import Line, lines_with_bands
from smallsample.figures.panels import stacked
from smallsample.figures.scatter import Points, scatter

DRAWS = np.random.default_rng(0).normal(0.05, 0.01, 4000)


def rows():
    gains = Intervals("gain", [0.05, 0.02], [0.01, -0.02], [0.07, 0.03])
    raw = Intervals("raw", [0.2, np.nan], role="raw")
    return interval_rows(["Sam Lee", "Sam Lee"], [gains, raw], points_axis("points"), reference=0)


def curve():
    return densities([Density("gain", DRAWS)], points_axis("points"), reference=0)


def bars():
    return histogram([0.1, 0.6, 0.7, 1.0], [0, 0.5, 1], rate_axis("chance"), count_axis("players"))


def seasons():
    line = Line("rate", ["2010-11", "2011-12"], [0.3, 0.4], [0.2, 0.3], [0.4, 0.5])
    return lines_with_bands([line], label_axis(), rate_axis("rate"))


def cloud():
    points = Points("players", [0.3, 0.4], [0.35, 0.38], ["A", "B"], weights=[1, 100])
    return scatter([points], rate_axis("before"), rate_axis("after"), diagonal=True)


@pytest.mark.parametrize(
    "build", [rows, curve, bars, seasons, cloud, lambda: stacked([rows(), curve(), cloud()])]
)
def test_plotly_accepts_the_figure_and_its_basic_bundle_can_draw_it(build):
    spec = build()
    figure = go.Figure(spec["data"], spec["layout"])
    assert figure.data and bundle_for([exported(spec)]) == "basic"


def test_rows_are_in_points_keep_namesakes_apart_and_leave_missing_values_out():
    gains, raw = rows()["data"]
    assert (gains["x"], gains["y"]) == ([5, 2], [0, 1])
    assert (gains["error_x"]["arrayminus"], gains["error_x"]["array"]) == ([4, 4], [2, 1])
    assert raw["x"] == [20, None]


def test_the_shaded_part_of_a_density_is_the_interval():
    shade, line = curve()["data"]
    share = np.trapezoid(shade["y"], shade["x"]) / np.trapezoid(line["y"], line["x"])
    assert share == pytest.approx(0.9, abs=0.01)


def test_histogram_counts_the_last_edge():
    assert bars()["data"][0]["y"] == [1, 3]


def test_seasons_are_not_read_as_dates():
    assert seasons()["layout"]["xaxis"]["type"] == "category"


def test_stacked_panels_do_not_overlap_and_name_each_series_once():
    figure = stacked([rows(), rows()])
    layout = figure["layout"]
    assert layout["yaxis2"]["domain"][1] < layout["yaxis"]["domain"][0]
    assert [t["name"] for t in figure["data"] if t["showlegend"]] == ["gain", "raw"]
    assert [(s["xref"], s["yref"]) for s in layout["shapes"]][1] == ("x2", "y2 domain")


def test_rows_that_are_left_out_neither_show_nor_stretch_the_axis():
    series = [Intervals("", [1.0, 90.0, 3.0])]
    figure = interval_rows("ABC", series, count_axis(""), ids="abc", shown=[2, 0])
    assert (figure["data"][0]["x"], figure["data"][0]["y"]) == ([1, None, 3], [1, None, 0])
    assert figure["layout"]["yaxis"]["ticktext"] == ["C", "A"]
