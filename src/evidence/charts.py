"""Figures as plain Vega-Lite specs, in one house style that is legible on a phone and in print."""

import builtins
import copy
import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Chart = dict[str, Any]
Range = tuple[float, float] | None

# The site's stylesheet swaps exactly these colours in dark mode.
COLOURS = ["#0072b2", "#d55e00", "#00876c", "#a8508a", "#9a7400", "#6b7780"]
INK, GRID = "#30383d", "#dde1e4"
DASHES = [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3], [4, 4], [1, 4]]
SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down"]
TEXT = {"labelFontSize": 13, "labelColor": INK, "titleFontSize": 13, "titleColor": INK}
STYLE: Chart = {
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",
    "aria": False,
    "view": {"stroke": None},
    "axis": {**TEXT, "domainColor": INK, "tickColor": INK, "gridColor": GRID, "labelLimit": 190},
    # Vega would push the first and last labels inwards, against their neighbours. The gap allows for a
    # reader whose font is wider than the one that they were measured in.
    "axisX": {"labelFlush": False, "labelSeparation": 10},
    "axisY": {"titlePadding": 10},
    "axisQuantitative": {"tickCount": 5},
    "axisBand": {"ticks": False, "domain": False, "labelPadding": 9},
    "legend": {
        **TEXT,
        "orient": "top",
        "offset": 26,  # or a rule's label reads as one more entry
        "columns": 2,
        "columnPadding": 24,
        "labelLimit": 170,
        "symbolSize": 120,
    },
    "mark": {"color": COLOURS[0]},
    "rule": {"color": COLOURS[0]},
    "text": {"color": INK, "fontSize": 13},
}


def show(chart: Chart) -> None:
    """Show the chart in a lesson or a notebook. In a plain script, this does nothing."""
    if display := getattr(builtins, "display", None):
        display({"application/vnd.vegalite.v5+json": chart, "text/plain": "A figure"}, raw=True)


def lines(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    *,
    x_title: str,
    y_title: str,
    percent: str = "",
    log: str = "",
    x_range: Range = None,
    y_range: Range = None,
    step: bool = False,
    dots: bool = False,
    bands: Mapping[str, tuple[ArrayLike, ArrayLike]] | None = None,
) -> Chart:
    """One line for each named series. `percent` and `log` name the axes they apply to: "x", "y" or "xy".

    `x` is shared by the series, or is a row for each. `bands` shades a (low, high) pair around a series.
    """
    axes = _axes(percent, log, x=(x_title, x_range), y=(y_title, y_range))
    each_x: Any = x if np.ndim(np.asarray(x, dtype=object)[0]) else [x] * len(series)
    xs = dict(zip(series, each_x, strict=True))
    rows = [row for name, y in series.items() for row in _rows(x=xs[name], y=y, series=name)]
    shape = {"interpolate": "step-after" if step else "linear", "clip": bool(x_range or y_range)}
    colour = _by_series(series, color=COLOURS)
    line = {"type": "line", "strokeWidth": 2.2, "order": False, **shape}
    layers = [_layer(line, rows, **axes, **colour, **_by_series(series, strokeDash=DASHES))]
    if bands:
        shaded = [
            row for name, (y, y2) in bands.items() for row in _rows(x=xs[name], y=y, y2=y2, series=name)
        ]
        layers.append(
            _layer({"type": "area", "opacity": 0.18, **shape}, shaded, **axes, **colour, y2={"field": "y2"})
        )
    if dots:
        layers.append(_layer({"type": "circle", "size": 45, "opacity": 1}, rows, **axes, **colour))
    legend = {"legend": {**STYLE["legend"], "symbolType": "stroke", "symbolSize": 500, "symbolOpacity": 1}}
    return _chart(layers, 230, legend)


def points(
    series: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    x_title: str,
    y_title: str,
    percent: str = "",
    log: str = "",
    x_range: Range = None,
    y_range: Range = None,
) -> Chart:
    """A scatter of each named series' (x, y) values."""
    rows = [row for name, (x, y) in series.items() for row in _rows(x=x, y=y, series=name)]
    axes = _axes(percent, log, x=(x_title, x_range), y=(y_title, y_range))
    mark = {"type": "point", "filled": True, "size": 80 if len(rows) < 60 else 24, "opacity": 0.9}
    return _chart([_layer(mark, rows, **axes, **_by_series(series, color=COLOURS, shape=SHAPES))], 240)


def intervals(
    rows: Mapping[str, Any], *, x_title: str, percent: bool = False, log: bool = False, x_range: Range = None
) -> Chart:
    """A dot and a bar for each label's (estimate, low, high), or for each in a label's {series: ...}."""
    grouped, channels, height = _grouped(rows)
    values = [
        row
        for label, name, value in grouped
        for row in _rows(label=label, series=name, estimate=value[0], x=value[1], x2=value[2])
    ]
    x = _axes("x" if percent else "", "x" if log else "", x=(x_title, x_range))["x"]
    x["scale"].setdefault("zero", False)
    shapes = _by_series([name for _, name, _ in grouped], shape=SHAPES)
    dot = {"type": "point", "filled": True, "size": 70, "opacity": 1}
    layers = [
        _layer({"type": "rule", "strokeWidth": 2.2}, values, x=x, x2={"field": "x2"}, **channels),
        _layer(dot, values, x={**x, "field": "estimate"}, **channels, **shapes),
    ]
    return _chart(layers, height)


def bars(rows: Mapping[str, Any], *, x_title: str, percent: bool = False, x_range: Range = None) -> Chart:
    """A labelled bar for each label's value, or for each in a label's {series: value}."""
    grouped, channels, height = _grouped(rows)
    values = [row for label, name, value in grouped for row in _rows(label=label, series=name, x=value)]
    x = _axes("x" if percent else "", "", x=(x_title, x_range))["x"]
    are_counts = all(isinstance(row["x"], int) for row in values)
    text = {"field": "x", "format": ".1~%" if percent else ",d" if are_counts else ",.3~r"}
    places = {name: channel for name, channel in channels.items() if name != "color"}
    label = {"type": "text", "align": "left", "dx": 4}
    return _chart(
        [_layer({"type": "bar"}, values, x=x, **channels), _layer(label, values, x=x, text=text, **places)],
        height,
    )


def histogram(
    series: Mapping[str, ArrayLike], edges: ArrayLike, *, x_title: str, y_title: str, percent: bool = False
) -> Chart:
    """The share of each named sample between each pair of bin edges. `percent` is for the x axis."""
    cuts = np.asarray(edges, dtype=float)
    rows = [
        row
        for name, sample in series.items()
        for row in _rows(
            x=cuts[:-1], x2=cuts[1:], y=np.histogram(sample, cuts)[0] / np.size(sample), series=name
        )
    ]
    axes = _axes("xy" if percent else "y", "", x=(x_title, (cuts[0], cuts[-1])), y=(y_title, None))
    axes["x"]["axis"]["grid"] = False
    mark = {"type": "rect", "opacity": 0.6 if len(series) > 1 else 0.9, "x2Offset": -1}
    ends = {"x2": {"field": "x2"}, "y2": {"datum": 0}}
    return _chart([_layer(mark, rows, **axes, **ends, **_by_series(series, color=COLOURS))], 200)


def pictures(rows: Mapping[str, ArrayLike]) -> Chart:
    """A row of small grey images for each label. A row is images × height × width, with ink from 0 to 1."""
    images = {label: np.asarray(row, dtype=float) for label, row in rows.items()}
    count, height, width = next(iter(images.values())).shape
    pixels: list[Chart] = []
    for place, row in enumerate(images.values()):
        image, y, x = np.nonzero(row.round(2))
        left, top = image * (width + 1) + x, place * (height + 1) + y
        pixels += _rows(x=left, x2=left + 1, y=top, y2=top + 1, ink=row[image, y, x].round(2))
    across, down = count * (width + 1) - 1, len(images) * (height + 1) - 1
    x_axis = {
        "field": "x",
        "type": "quantitative",
        "axis": None,
        "scale": {"domain": [0, across], "nice": False},
    }
    y_axis = {**x_axis, "field": "y", "scale": {"domain": [down, 0], "nice": False}}
    ink = {"field": "ink", "type": "quantitative", "scale": None}
    labels = _rows(y=np.arange(len(images)) * (height + 1) + height / 2, text=list(images))
    squares = {"x": x_axis, "x2": {"field": "x2"}, "y": y_axis, "y2": {"field": "y2"}, "opacity": ink}
    layers = [
        _layer({"type": "rect", "color": INK}, pixels, **squares),
        _layer({"type": "text", "x": -8, "align": "right"}, labels, y=y_axis, text={"field": "text"}),
    ]
    # The pixels stay square only if the labels do not take their room from the plot.
    return _chart(layers, round(300 * down / across)) | {"width": 300, "autosize": "pad"}


def rule(chart: Chart, *, x: float | None = None, y: float | None = None, label: str = "") -> Chart:
    """The chart with a dashed reference line at one value of x or of y."""
    axis, value = ("x", x) if y is None else ("y", y)
    rows, place = _rows(**{axis: value}, text=label), {axis: {"field": axis, "type": "quantitative"}}
    text: Chart = {"y": 0, "dy": -9} if axis == "x" else {"x": "width", "align": "right", "dy": -8}
    line = _layer({"type": "rule", "color": INK, "strokeDash": [4, 3]}, rows, **place)
    words = _layer({"type": "text", **text}, rows, **place, text={"field": "text"})
    return {**chart, "layer": [*chart["layer"], line, words]}


def note(chart: Chart, x: float, y: float, text: str, *, side: str = "right") -> Chart:
    """The chart with a dot at (x, y), and text to its "left" or "right", "above" or "below"."""
    offsets: Chart = {
        "right": {"align": "left", "dx": 8},
        "left": {"align": "right", "dx": -8},
        "above": {"dy": -12},
        "below": {"dy": 14},
    }
    rows, place = _rows(x=x, y=y, text=text), {axis: {"field": axis, "type": "quantitative"} for axis in "xy"}
    dot = _layer({"type": "circle", "color": INK, "size": 50, "opacity": 1}, rows, **place)
    words = _layer({"type": "text", **offsets[side]}, rows, **place, text={"field": "text"})
    return {**chart, "layer": [*chart["layer"], dot, words]}


def explore(draw: Callable[..., Chart], controls: Mapping[str, Sequence[Any]], start: Sequence[Any]) -> Chart:
    """A chart that the reader can push on. It holds `draw(*settings)` for every setting of the controls.

    A control with the values False and True is a switch, one with evenly spaced numbers a slider, and any
    other a menu. `start` gives the settings of the still figure. The axes span every setting.
    Only the data may differ between settings: marks, titles and legends are those of the still figure.
    """
    choices = [np.asarray(values).tolist() for values in controls.values()]
    chart = copy.deepcopy(draw(*start))
    names = [f"control{index}" for index in range(len(choices))]
    # A slider's value is a sum of steps, so it may miss the stored one by a rounding error.
    match = " && ".join(f"(datum.{name} === {name} || abs(datum.{name} - {name}) < 1e-9)" for name in names)
    for layer in chart["layer"]:
        layer["data"], layer["transform"] = {"values": []}, [{"filter": match}]
    for settings in itertools.product(*choices):
        stamp = dict(zip(names, settings, strict=True))
        for layer, frame in zip(chart["layer"], draw(*settings)["layer"], strict=True):
            layer["data"]["values"] += [row | stamp for row in frame["data"]["values"]]
    _hold_axes_still(chart)
    _space_log_ticks(chart["layer"])
    chart["params"] = [
        {"name": name, "value": np.asarray(value).item(), "bind": {"name": f"{label} ", **_control(values)}}
        for name, label, values, value in zip(names, controls, choices, start, strict=True)
    ]
    return chart


def _control(values: list[Any]) -> Chart:
    if all(isinstance(value, bool) for value in values):
        return {"input": "checkbox"}
    steps = np.diff(values) if len(values) > 2 and not isinstance(values[0], str) else None
    if steps is not None and steps[0] > 0 and np.allclose(steps, steps[0], atol=1e-12):
        return {"input": "range", "min": values[0], "max": values[-1], "step": round(float(steps[0]), 12)}
    return {"input": "select", "options": values}


def _hold_axes_still(chart: Chart) -> None:
    for axis in "xy":
        scale = chart["layer"][0]["encoding"][axis].get("scale")
        values = _values_on(axis, chart["layer"])
        if scale is not None and values and "domain" not in scale:
            linear = "type" not in scale
            if linear and (axis == "y" or chart["layer"][0]["mark"]["type"] == "bar"):
                values.append(0)
            scale.update(domain=[min(values), max(values)], nice=linear)


def _space_log_ticks(layers: list[Chart]) -> None:
    """Vega rules every digit of every decade, which crowds a phone. Keep a few round values."""
    for axis in "xy":
        channels = [layer["encoding"].get(axis, {}) for layer in layers]
        logarithmic = [channel for channel in channels if channel.get("scale", {}).get("type") == "log"]
        if not logarithmic:
            continue
        values = logarithmic[0]["scale"].get("domain") or _values_on(axis, layers)
        if not values or min(values) <= 0:
            continue
        low, high = min(values), max(values)
        digits = [1] if high >= 100 * low else [1, 2, 5] if high >= 10 * low else range(1, 10)
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        ticks = [float(f"{digit}e{power}") for power in powers for digit in digits]
        for channel in logarithmic:
            channel["axis"]["values"] = [tick for tick in ticks if low <= tick <= high]


def _values_on(axis: str, layers: list[Chart]) -> list[Any]:
    rows = [row for layer in layers for row in layer["data"]["values"]]
    return [row[name] for row in rows for name in (axis, f"{axis}2") if row.get(name) is not None]


def _rows(**columns: Any) -> list[Chart]:
    """Columns as rows. Six figures keep a spec small and the same on every platform; NaN becomes a gap."""

    def plain(value: Any) -> Any:
        return (
            value if not isinstance(value, float) else float(f"{value:.6g}") if np.isfinite(value) else None
        )

    arrays = (array.ravel().tolist() for array in np.broadcast_arrays(*columns.values()))
    return [dict(zip(columns, map(plain, row), strict=True)) for row in zip(*arrays, strict=True)]


def _axes(percent: str, log: str, **axes: tuple[str, Range]) -> Chart:
    channels: Chart = {}
    for name, (title, limits) in axes.items():
        scale: Chart = {"type": "log", "nice": False} if name in log else {}
        axis: Chart = {"title": title, "format": "~%" if name in percent else ",~r"}
        if limits:
            scale |= {"domain": [float(limit) for limit in limits], "nice": False}
        channels[name] = {"field": name, "type": "quantitative", "scale": scale, "axis": axis}
    return channels


def _by_series(names: Iterable[str], **ranges: Sequence[Any]) -> Chart:
    """Channels that tell the series apart. A lone series needs none, and no legend."""
    domain = list(dict.fromkeys(names))
    return {
        channel: {
            "field": "series",
            "type": "nominal",
            "title": None,
            "scale": {"domain": domain, "range": values},
        }
        for channel, values in ranges.items()
        if len(domain) > 1
    }


def _grouped(rows: Mapping[str, Any]) -> tuple[list[tuple[str, str, Any]], Chart, int]:
    """Each (label, series, value), the channels that lay them out in rows, and the height that they need."""
    nested = {label: value if isinstance(value, Mapping) else {"": value} for label, value in rows.items()}
    grouped = [
        (str(label), name, value) for label, series in nested.items() for name, value in series.items()
    ]
    names = list(dict.fromkeys(name for _, name, _ in grouped))
    channels: Chart = {"y": {"field": "label", "type": "nominal", "title": None, "sort": None}}
    channels |= _by_series(names, color=COLOURS)
    if any(len(series) > 1 for series in nested.values()):
        channels["yOffset"] = {"field": "series", "type": "nominal", "sort": None}
        return grouped, channels, len(rows) * (16 * len(names) + 14)
    return grouped, channels, len(rows) * 30


def _layer(mark: Chart, rows: list[Chart], **encoding: Any) -> Chart:
    return {"data": {"values": rows}, "mark": mark, "encoding": copy.deepcopy(encoding)}


def _chart(layers: list[Chart], height: int, style: Chart | None = None) -> Chart:
    _space_log_ticks(layers)
    return {
        "width": 400,
        "height": height,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "background": None,
        "config": STYLE | (style or {}),
        "layer": layers,
    }
