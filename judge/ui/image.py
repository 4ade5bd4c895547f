"""Draws charts as a PNG or SVG image. This module needs the extra `plot`."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D

from judge.files import atomic
from judge.model.words import shortened
from judge.ui import charts
from judge.ui.charts import Bars, Growth, colour

_MAX_NAME_LENGTH = 36
_PANEL_INCHES, _AXIS_CHARACTERS = 5.6, 55
# matplotlib's own font has no Chinese. These come with Linux, macOS and Windows.
_CHINESE_FONTS = re.compile(
    "Sans CJK|Sans SC|Source Han Sans|WenQuanYi|Droid Sans Fallback|PingFang|Heiti|Hiragino Sans"
    "|Arial Unicode|YaHei|SimHei"
)
_NO_FONT = (
    "No font here has all the characters in {}. Write an .svg instead, or install one (Debian and"
    " Ubuntu: apt install fonts-noto-cjk) and delete matplotlib's cache, {}."
)


def write_image(path: Path, title: str, panels: Sequence[Growth | Bars]) -> list[str]:
    """Draws the charts side by side, in the format that the path's ending names. Returns notes."""
    chinese = sorted({f.name for f in fontManager.ttflist if _CHINESE_FONTS.search(f.name)})
    kind = path.suffix[1:].lower()
    with matplotlib.rc_context(), atomic.draft_of(path.resolve()) as draft:
        matplotlib.rcParams["font.family"] = ["DejaVu Sans", *chinese[:1], "sans-serif"]
        # A `$` in a file's name is not the start of a formula.
        matplotlib.rcParams.update({"text.parse_math": False, "text.usetex": False})
        if _draw(draft, kind, title, panels):
            return []
        if kind != "svg":
            return [_NO_FONT.format(path, matplotlib.get_cachedir())]
        matplotlib.rcParams["svg.fonttype"] = "none"  # as text, the viewer's fonts draw it
        _draw(draft, kind, title, panels)
        return []


def _draw(path: Path, kind: str, title: str, panels: Sequence[Growth | Bars]) -> bool:
    """Writes the image, and returns whether the fonts had every character."""
    growth = [panel for panel in panels if isinstance(panel, Growth)]
    bars = max((len(panel.bars) for panel in panels if isinstance(panel, Bars)), default=0)
    height = 4.8 if growth else 1.4 + 0.42 * bars
    with warnings.catch_warnings(record=True, action="always") as caught:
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
        figure.savefig(path, format=kind, dpi=150)
    return not any("Glyph" in str(warning.message) for warning in caught)


def _draw_bars(axes: Axes, chart: Bars) -> None:
    for row, bar in enumerate(chart.bars):
        paint, foot = colour(bar.number), bar.faint_share
        axes.barh(row, foot, 0.65, color=paint, alpha=0.35)
        axes.barh(row, bar.share - foot, 0.65, left=foot, color=paint)
        axes.text(bar.share + 0.015, row, bar.text, va="center", fontsize=9)
    names = [shortened(bar.name, _MAX_NAME_LENGTH) for bar in chart.bars]
    axes.set_yticks(range(len(names)), names)
    axes.set_xticks([share for share, _ in chart.ticks], [text for _, text in chart.ticks])
    axes.set_xlim(0, 1.1 + 0.02 * max(len(bar.text) for bar in chart.bars))
    axes.spines["bottom"].set_visible(bool(chart.ticks))
    axes.invert_yaxis()


def _draw_growth(axes: Axes, chart: Growth) -> None:
    share = chart.scale.share
    for curve in chart.curves:
        paint = colour(curve.number)
        places = [(chart.share(point.size), share(point.value)) for point in curve.points]
        for number, point in enumerate(curve.points):
            across, up = zip(*places[max(0, number - 1) : number + 1], strict=True)
            axes.plot(across, up, "--" if point.at_least else "-", color=paint)
            face = "white" if point.at_least else paint
            axes.plot(*places[number], "o", color=paint, markerfacecolor=face, zorder=3)
    ticks = chart.scale.ticks
    axes.set_yticks([share(value) for value, _ in ticks], [text for _, text in ticks])
    sizes = chart.labelled_sizes(_AXIS_CHARACTERS)
    axes.set_xticks([chart.share(size) for size in sizes], [str(size) for size in sizes])
    axes.set_xlabel(chart.axis)
    axes.grid(axis="y", alpha=0.3)


def _draw_legend(figure: Figure, growth: list[Growth]) -> None:
    curves = growth[0].curves
    handles = [Line2D([], [], marker="o", color=colour(curve.number)) for curve in curves]
    names = [shortened(curve.name, _MAX_NAME_LENGTH) for curve in curves]
    if any(chart.has_bounds for chart in growth):
        handles.append(Line2D([], [], marker="o", color="grey", markerfacecolor="white", ls="--"))
        names.append(charts.BOUND_LEGEND)
    figure.legend(handles, names, loc="outside lower center", ncols=2 * len(growth), frameon=False)
