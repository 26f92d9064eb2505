"""Each chart is drawn by Vega itself, and read back from the drawing."""

import builtins
import math

import numpy as np
import pytest
import vl_convert

from evidence import charts, wilson

AXES = {"x_title": "Tries", "y_title": "Rate"}


def marks(chart, role, kind=None):
    def walk(node):
        if node.get("role") == role and kind in (None, node["marktype"]):
            yield from (item for item in node["items"] if item.get("opacity") != 0)
        for child in node.get("items", []):
            yield from walk(child)

    return list(walk(vl_convert.vegalite_to_scenegraph(chart)["scenegraph"]))


def words(chart, role):
    return [item["text"] for item in marks(chart, role, "text")]


def test_bars_are_in_proportion_and_in_the_order_given():
    chart = charts.bars({"wide": 0.24, "narrow": 0.06}, x_title="Share", percent=True)
    wide, narrow = marks(chart, "mark", "rect")
    assert wide["width"] == pytest.approx(4 * narrow["width"])
    assert wide["y"] < narrow["y"]
    assert words(chart, "mark") == ["24%", "6%"]


def test_a_count_is_labelled_exactly():
    assert words(charts.bars({"caught": 1052}, x_title="Attacks"), "mark") == ["1,052"]


def test_an_interval_has_its_dot_at_the_estimate():
    rate = wilson(1, 20)
    chart = charts.intervals({"filter": rate}, x_title="Rate")
    (bar,), (dot,) = marks(chart, "mark", "rule"), marks(chart, "mark", "symbol")
    along = (dot["x"] - bar["x"]) / (bar["x2"] - bar["x"])
    assert along == pytest.approx((rate.estimate - rate.low) / (rate.high - rate.low), abs=1e-4)


def test_only_several_series_get_a_legend():
    assert words(charts.lines([1, 2], {"a": [0, 1]}, **AXES), "legend-label") == []
    assert words(charts.lines([1, 2], {"b": [0, 1], "a": [1, 0]}, **AXES), "legend-label") == ["b", "a"]


def test_a_missing_value_breaks_a_line():
    chart = charts.lines([1, 2, 3], {"a": [0.1, math.nan, 0.3]}, **AXES)
    assert [point.get("defined", True) for point in marks(chart, "mark", "line")] == [True, False, True]


def test_a_histogram_shows_shares_of_the_whole_sample():
    chart = charts.histogram({"a": [0.5, 0.5, 1.5, 9]}, [0, 1, 2], **AXES)
    assert [row["y"] for row in chart["layer"][0]["data"]["values"]] == [0.5, 0.25]


def test_pictures_have_square_pixels_and_the_right_way_up():
    chart = charts.pictures({"digit": [[[1, 0], [0, 0.5]]]})
    top_left, bottom_right = marks(chart, "mark", "rect")
    assert (top_left["x"], top_left["y"], top_left["opacity"]) == (0, 0, 1)
    assert bottom_right["opacity"] == 0.5
    assert bottom_right["x"] == bottom_right["y"] == top_left["width"] == top_left["height"]


def test_a_rule_and_a_note_leave_the_chart_as_it_was():
    chart = charts.points({"a": ([1, 2], [3, 4])}, **AXES)
    annotated = charts.note(charts.rule(chart, y=3.5, label="margin"), 1, 3, "first")
    assert words(annotated, "mark") == ["margin", "first"]
    assert words(chart, "mark") == []


@pytest.mark.parametrize(
    ("x", "labels"),
    [([1, 10_000], ["1", "10", "100", "1,000", "10,000"]), ([1, 30], ["1", "2", "5", "10", "20"])],
)
def test_a_logarithmic_axis_has_a_few_round_labels(x, labels):
    chart = charts.lines(x, {"a": [0.1, 0.2]}, **AXES, log="x", percent="y")
    assert [label for label in words(chart, "axis-label") if label and "%" not in label] == labels


@pytest.mark.parametrize("limits", [(0, 1), (-0.4, 0.25), (-0.4, 0.8)])
def test_the_labels_under_a_narrow_plot_are_centred_on_their_ticks_and_stand_apart(limits):
    chart = charts.intervals(
        {"a rather long label": (0.1, 0, 0.2)}, x_title="x", percent=True, x_range=limits
    )
    labels = [label for label in marks(chart, "axis-label", "text") if "%" in label["text"]]
    assert {label["align"] for label in labels} == {"center"}
    assert min(np.diff([label["x"] for label in labels])) > 42  # "−40%" is 34 px wide


def test_each_setting_of_a_control_draws_its_own_data_on_the_same_axes():
    def draw(share):
        return charts.bars({"passed": share}, x_title="Share")

    shares = np.arange(1, 5) / 10
    for share in shares:
        chart = charts.explore(draw, {"Share": shares}, [share])
        (bar,), (axis,) = marks(chart, "mark", "rect"), marks(chart, "axis-domain")
        assert bar["width"] / axis["x2"] == pytest.approx(share / shares.max())


@pytest.mark.parametrize(
    ("values", "control"),
    [([False, True], "checkbox"), ([1, 2, 3], "range"), ([1, 10, 100], "select"), (["a", "b"], "select")],
)
def test_a_control_suits_its_values(values, control):
    chart = charts.explore(lambda _: charts.bars({"a": 1}, x_title="x"), {"Setting": values}, values[:1])
    assert chart["params"][0]["bind"]["input"] == control


def test_show_displays_only_where_there_is_a_display(monkeypatch, capsys):
    chart, shown = charts.bars({"a": 1}, x_title="x"), []
    charts.show(chart)
    assert not capsys.readouterr().out
    monkeypatch.setattr(builtins, "display", lambda bundle, raw: shown.append(bundle), raising=False)
    charts.show(chart)
    assert chart in shown[0].values()
