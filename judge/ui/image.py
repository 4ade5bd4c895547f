"""Draws charts as a PNG or SVG image. This module needs the extra `plot`."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from judge.files import atomic
from judge.model.words import shortened
from judge.ui import charts
from judge.ui.charts import Bars, Growth, colour

_MAX_NAME_LENGTH = 36
_PANEL_INCHES = 5.6


def write_image(path: Path, title: str, panels: Sequence[Growth | Bars]) -> None:
    """Draws the charts side by side, in the format that the path's ending names."""
    growth = [panel for panel in panels if isinstance(panel, Growth)]
    bars = max((len(panel.bars) for panel in panels if isinstance(panel, Bars)), default=0)
    height = 4.8 if growth else 1.4 + 0.42 * bars
    # A `$` in a file's name is not the start of a formula, and a missing glyph is no error.
    settings = matplotlib.rc_context({"text.parse_math": False, "text.usetex": False})
    with settings, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((1 + _PANEL_INCHES * len(panels), height), layout="constrained")
        figure.suptitle(title)
        for number, panel in enumerate(panels, 1):
            axes = figure.add_subplot(1, len(panels), number)
            axes.set_title(panel.title, loc="left", fontsize=10)
            axes.spines[["top", "right"]].set_visible(False)
            axes.set_axisbelow(True)
            if isinstance(panel, Growth):
                _draw_growth(axes, panel)
            else:
                _draw_bars(axes, panel)
        if growth:
            _draw_legend(figure, growth)
        with atomic.draft_of(path.resolve()) as draft:
            figure.savefig(draft, format=path.suffix[1:].lower(), dpi=150)


def _draw_bars(axes: Axes, chart: Bars) -> None:
    for row, bar in enumerate(chart.bars):
        paint, foot = colour(bar.number), bar.faint_share
        axes.barh(row, foot, 0.65, color=paint, alpha=0.35)
        axes.barh(row, bar.share - foot, 0.65, left=foot, color=paint)
        axes.text(bar.share + 0.015, row, bar.text, va="center", fontsize=9)
    names = [shortened(bar.name, _MAX_NAME_LENGTH) for bar in chart.bars]
    axes.set_yticks(range(len(names)), names)
    axes.set_xticks([share for share, _ in chart.ticks], [text for _, text in chart.ticks])
    axes.set_xlim(0, 1.2)
    axes.spines["bottom"].set_visible(bool(chart.ticks))
    axes.invert_yaxis()


def _draw_growth(axes: Axes, chart: Growth) -> None:
    share = chart.scale.share
    for curve in chart.curves:
        paint = colour(curve.number)
        places = [(point.column, share(point.value)) for point in curve.points]
        for number, point in enumerate(curve.points):
            across, up = zip(*places[max(0, number - 1) : number + 1], strict=True)
            axes.plot(across, up, "--" if point.at_least else "-", color=paint)
            face = "white" if point.at_least else paint
            axes.plot(*places[number], "o", color=paint, markerfacecolor=face, zorder=3)
    ticks = chart.scale.ticks
    axes.set_yticks([share(value) for value, _ in ticks], [text for _, text in ticks])
    axes.set_xticks(range(len(chart.sizes)), [str(size) for size in chart.sizes])
    axes.set_xlabel("size")
    axes.grid(axis="y", alpha=0.3)


def _draw_legend(figure: Figure, growth: list[Growth]) -> None:
    curves = growth[0].curves
    handles = [Line2D([], [], marker="o", color=colour(curve.number)) for curve in curves]
    names = [shortened(curve.name, _MAX_NAME_LENGTH) for curve in curves]
    if any(chart.has_bounds for chart in growth):
        handles.append(Line2D([], [], marker="o", color="grey", markerfacecolor="white", ls="--"))
        names.append(charts.BOUND_LEGEND)
    figure.legend(handles, names, loc="outside lower center", ncols=2 * len(growth), frameon=False)
