"""What a chart shows, and how it is drawn in characters. Pages and images draw it too."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from rich.text import Text

# Okabe and Ito's colours, which stay distinct to colour-blind eyes, on light and on dark.
COLOURS = ("#d55e00", "#e69f00", "#009e73", "#56b4e9", "#0072b2", "#cc79a7", "#8c8c8c")
BOUND_LEGEND = "stopped at a limit, so at least this"
_STYLES = ("red", "yellow", "green", "cyan", "blue", "magenta")
_ROWS, _WIDEST = 12, 100


class LogScale(NamedTuple):
    """A logarithmic axis, from one power of ten to a higher one."""

    low: int
    high: int
    unit: Callable[[float], str]

    @classmethod
    def around(cls, values: Sequence[float], unit: Callable[[float], str]) -> "LogScale":
        low = math.floor(math.log10(min(values)))
        return cls(low, max(low + 1, math.ceil(math.log10(max(values)))), unit)

    def share(self, value: float) -> float:
        return (math.log10(value) - self.low) / (self.high - self.low)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return [(10.0**power, self.unit(10.0**power)) for power in range(self.low, self.high + 1)]


class Point(NamedTuple):
    column: int  # the position of its size
    value: float
    at_least: bool


class Curve(NamedTuple):
    name: str
    number: int  # picks its colour and its mark, the same in every chart
    points: Sequence[Point]


class Growth(NamedTuple):
    title: str
    sizes: Sequence[int]
    curves: Sequence[Curve]
    scale: LogScale

    @property
    def has_bounds(self) -> bool:
        return any(point.at_least for curve in self.curves for point in curve.points)


class Bar(NamedTuple):
    name: str
    number: int
    share: float  # of the full width
    text: str
    faint_share: float = 0  # the part at its foot that is start-up


class Bars(NamedTuple):
    title: str
    bars: Sequence[Bar]
    ticks: Sequence[tuple[float, str]] = ()  # by share


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def _letter_and_style(number: int) -> tuple[str, str]:
    return ascii_lowercase[number % len(ascii_lowercase)], _STYLES[number % len(_STYLES)]


def draw(chart: Growth, width: int) -> list[Text]:
    scale = chart.scale
    decades = scale.high - scale.low
    height = max(1, round(_ROWS / decades)) * decades
    labels = {round(scale.share(value) * height): text for value, text in scale.ticks}
    margin = max(map(len, ("size", *labels.values())))
    slot = max(1, (min(width, _WIDEST) - margin - 2) // len(chart.sizes))
    # Each curve has its own column within a size's slot, so equal values don't hide each other.
    indent = max(0, (slot - len(chart.curves)) // 2)
    canvas: dict[tuple[int, int], tuple[str, str]] = {}
    marks: dict[tuple[int, int], tuple[str, str]] = {}
    for order, curve in enumerate(chart.curves):
        letter, style = _letter_and_style(curve.number)
        places = [
            (point.column * slot + (indent + order) % slot, scale.share(point.value) * height)
            for point in curve.points
        ]
        for (x0, y0), (x1, y1) in pairwise(places):
            for x in range(x0 + 2 - x0 % 2, x1, 2):
                canvas[x, round(y0 + (y1 - y0) * (x - x0) / (x1 - x0))] = "·", style
        for point, (x, y) in zip(curve.points, places, strict=True):
            marks[x, round(y)] = letter, f"bold {style}"
            if point.at_least:
                marks[x, round(y) + 1] = "↑", style
    canvas |= marks
    columns = slot * len(chart.sizes)
    lines = [Text(chart.title, "bold")]
    for y in range(max(height, *(y for _, y in canvas)), -1, -1):
        axis = f"{labels.get(y, ''):>{margin}} {'┤' if y in labels else '│'}"
        lines.append(
            Text.assemble((axis, "dim"), *(canvas.get((x, y), " ") for x in range(columns)))
        )
        lines[-1].rstrip()
    sizes = "".join(f"{size:^{slot}}" for size in chart.sizes).rstrip()
    lines.append(Text(f"{'':{margin}} └{'─' * columns}", "dim"))
    return [*lines, Text(f"{'size':>{margin}}  {sizes}"), *_legend(chart, width)]


def _legend(chart: Growth, width: int) -> list[Text]:
    """The legend, wrapped between entries so that each name stays with its letter."""
    entries = []
    for curve in chart.curves:
        letter, style = _letter_and_style(curve.number)
        entries.append(Text.assemble((letter, f"bold {style}"), f" {curve.name}"))
    if chart.has_bounds:
        entries.append(Text(f"↑ {BOUND_LEGEND}", "dim"))
    lines = entries[:1]
    for entry in entries[1:]:
        if lines[-1].cell_len + 2 + entry.cell_len > width:
            lines.append(entry)
        else:
            lines[-1] = Text("  ").join([lines[-1], entry])
    return lines
