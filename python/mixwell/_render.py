"""Draws the engine's charts with matplotlib. It computes nothing, and knows no chart by name."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

Tree = dict[str, Any]

_MARKERS = {"dot": "o", "left": "<", "right": ">", "none": ""}
_series_used: WeakKeyDictionary[Any, int] = WeakKeyDictionary()


def pyplot() -> Any:
    try:
        import matplotlib.pyplot
    except ImportError as error:
        raise ImportError("plots need matplotlib: pip install matplotlib") from error
    return matplotlib.pyplot


def next_series(ax: Any) -> int:
    """So that a later plot on the same axes takes new colours."""
    return 0 if ax is None else max(_series_used.get(each, 0) for each in _listed(ax))


def split_style(options: Mapping[str, Any]) -> tuple[Tree, Tree]:
    """The options that are matplotlib's, and those that are the engine's."""
    rest = dict(options)
    names = "color", "linestyle", "linewidth"
    return {name: rest.pop(name) for name in names if name in rest}, rest


def _listed(ax: Any) -> list[Any]:
    axes = list(np.ravel(ax))
    if not axes or not all(hasattr(each, "set_xlim") for each in axes):
        raise TypeError("ax must be matplotlib axes, or a list of them with one for each panel")
    return axes


def _literal(words: str) -> str:
    """matplotlib would read text between dollar signs as mathematics."""
    return words.replace("$", r"\$")


def _draw_bars(ax: Any, layer: Tree, label: str, **look: Any) -> None:
    """As ``ax.bar`` does, but that spends a millisecond on the limits of each."""
    from matplotlib.container import BarContainer
    from matplotlib.patches import Rectangle

    left, right, base, top = (layer[side] for side in ("x", "right", "base", "y"))
    sides = zip(left, base, right - left, top - base, strict=True)
    bars = [
        ax.add_artist(Rectangle((x, y), width, height, **look)) for x, y, width, height in sides
    ]
    bars[0].set_label(label)
    ax.add_container(BarContainer(bars, datavalues=top - base, orientation="vertical"))
    ax.update_datalim([(left.min(), base.min()), (right.max(), top.max())])


def _draw_layer(ax: Any, layer: Tree, style: Mapping[str, Any]) -> None:
    kind, named = layer["kind"], {"label": _literal(layer["label"]), "gid": layer["role"]}
    if kind == "note":
        ax.plot([], [], linestyle="none", **named)
        return
    x, y, marker = layer["x"], layer["y"], _MARKERS[layer["marker"]]
    look = {"color": layer["color"], "linestyle": layer["dash"], "linewidth": layer["width"]}
    if layer["role"] == "law":
        look.update(style)
    elif layer["role"] == "interval":
        look["color"] = style.get("color", look["color"])
    filled = {"facecolor": look["color"], "alpha": layer["opacity"], **named}
    if kind == "line":
        ax.plot(x, y, marker=marker, markersize=layer["size"][0], **look, **named)
    elif kind == "points":
        ax.scatter(x, y, layer["size"] ** 2, marker=marker, linewidth=0, zorder=2, **filled)
    elif kind == "stems":
        ax.vlines(x, 0, y, **look)
        dots = {"marker": marker, "markersize": layer["size"][0], "color": look["color"]}
        ax.plot(x, y, linestyle="none", **dots, **named)
    elif kind == "bars" and len(x) > 200:  # too thin to tell apart, and slow to draw one by one
        ax.stairs(y, [*x, layer["right"][-1]], baseline=layer["base"], fill=True, **filled)
    elif kind == "bars":
        rim = {"edgecolor": ax.get_facecolor(), "linewidth": 0.6 if len(x) <= 120 else 0}
        _draw_bars(ax, layer, **rim, **filled)
    elif kind == "band":
        ax.fill_between(x, layer["base"], y, linewidth=0, **filled)
    else:
        z = layer["z"].reshape(len(y), len(x))
        lines = ax.contour(x, y, z, layer["levels"], **{f"{k}s": [v] for k, v in look.items()})
        words = dict(zip(layer["levels"], layer["level_labels"], strict=True))
        ax.clabel(lines, fmt=words, fontsize="x-small", inline_spacing=2)
        ax.plot([], [], **look, **named)


def _set_axis(ax: Any, side: str, axis: Tree, shared: bool) -> None:
    limits = list(axis["limits"])
    if shared:
        limits += getattr(ax, f"get_{side}lim")()
    if getattr(ax, f"get_{side}scale")() == "linear" and axis["scale"] == "log":
        ax.set(**{f"{side}scale": "log"})
    if not getattr(ax, f"get_{side}label")():
        ax.set(**{f"{side}label": _literal(axis["label"])})
    if "ticks" in axis and (not shared or "tick_labels" in axis):
        labels = [_literal(label) for label in axis.get("tick_labels", [])]
        getattr(ax, f"set_{side}ticks")(axis["ticks"], labels or None)
        getattr(ax, f"{side}axis").set_minor_formatter("")
    if getattr(ax, f"get_{side}scale")() == "log":
        limits = [limit for limit in limits if limit > 0]
    ends = (min(limits), max(limits)) if len(limits) > 1 else (None, *limits)
    ax.set(**{f"{side}lim": ends})


def _draw_panel(ax: Any, panel: Tree, style: Mapping[str, Any]) -> None:
    shared = ax.has_data()
    for side in "xy":
        _set_axis(ax, side, panel[side], shared)
    for layer in panel["layers"]:
        _draw_layer(ax, layer, style)
        if layer["series"] is not None:
            _series_used[ax] = max(_series_used.get(ax, 0), layer["series"] + 1)
    if panel["title"]:
        ax.set_title(_literal(panel["title"]), fontsize="medium")
    if right := panel.get("right"):
        scales = (lambda y: y * right["factor"], lambda y: y / right["factor"])
        ax.secondary_yaxis("right", functions=scales).set_ylabel(right["label"])
    if panel["legend"] != "none":
        place = "best" if shared else panel["legend"]
        ax.legend(loc=place, fontsize="small", edgecolor="none", framealpha=0.7)


def _new_axes(count: int, columns: int) -> list[Any]:
    rows = -(-count // columns)
    size = None if count == 1 else (4.8 * columns, 3.8 * rows)
    figure = pyplot().figure(figsize=size, layout="constrained")
    axes = [figure.add_subplot(rows, columns, i + 1) for i in range(count)]
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
    return axes


def render(figure: Tree, ax: Any, style: Mapping[str, Any]) -> Any:
    """The axes given, or new ones: an array of them if there are several panels."""
    panels = figure["panels"]
    axes = _new_axes(len(panels), figure["columns"]) if ax is None else _listed(ax)
    if len(axes) < len(panels):
        raise ValueError(f"this plot has {len(panels)} panels, so ax must hold as many axes")
    for each, panel in zip(axes, panels, strict=False):
        _draw_panel(each, panel, style)
    if figure["title"]:
        axes[0].figure.suptitle(_literal(figure["title"]))
    if ax is not None:
        return ax
    return axes[0] if len(axes) == 1 else np.array(axes)
