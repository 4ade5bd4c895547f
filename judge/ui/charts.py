"""What a chart shows, and how it is drawn in characters. Pages and images draw it too."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from rich.text import Text

from judge.ui.plain import count_text

# Okabe and Ito's colours, which stay distinct to colour-blind eyes, on light and on dark.
COLOURS = ("#d55e00", "#e69f00", "#009e73", "#56b4e9", "#0072b2", "#cc79a7", "#8c8c8c")
BOUND_LEGEND = "stopped at a limit, so at least this"
_STYLES = ("red", "yellow", "green", "cyan", "blue", "magenta")
_ROWS, _WIDEST, _MAX_TICKS = 12, 100, 6
_MAX_LINEAR = 20  # times the smallest size; past that, sizes get a log scale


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
    size: int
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
    def axis(self) -> str:
        return "size (log scale)" if self.sizes[-1] > _MAX_LINEAR * self.sizes[0] else "size"

    def share(self, size: int) -> float:
        """How far along the axis a size lies, from 0 to 1."""
        place = float if self.axis == "size" else math.log
        low, high = place(self.sizes[0]), place(self.sizes[-1])
        return (place(size) - low) / (high - low) if high > low else 0.5

    def labelled_sizes(self, characters: int) -> list[int]:
        """The sizes whose labels don't run into each other on an axis of this length."""
        chosen = [self.sizes[-1]]
        for size in reversed(self.sizes[:-1]):
            if (self.share(chosen[-1]) - self.share(size)) * characters > len(str(chosen[-1])) + 1:
                chosen.append(size)
        return chosen[::-1]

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


def round_count(count: float) -> str:
    steps = min(int(math.log10(count)) // 3, 4)
    return f"{count / 1000**steps:g}{('', 'k', 'M', 'G', 'T')[steps]}"


def count_bars(title: str, counts: Sequence[tuple[str, int, int, bool]]) -> Bars:
    """Bars on a log scale. Each is a name, a colour, a count, and whether that is a bound."""
    values = [count for _, _, count, _ in counts]
    scale = LogScale.around([max(1, min(values) / 2), *values], round_count)
    bars = [
        Bar(name, number, scale.share(count), count_text(count, at_least))
        for name, number, count, at_least in counts
    ]
    ticks = scale.ticks[:: math.ceil(len(scale.ticks) / _MAX_TICKS)]
    return Bars(title, bars, [(scale.share(value), text) for value, text in ticks])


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
    columns = min(width, _WIDEST) - margin - 2
    # Each curve has its own column at a size, so equal values don't hide each other.
    slot = max(len(chart.curves), len(str(chart.sizes[-1]))) + 2
    indent = (slot - len(chart.curves)) // 2

    def across(size: int) -> int:
        return round(chart.share(size) * max(0, columns - slot))

    canvas: dict[tuple[int, int], tuple[str, str]] = {}
    marks: dict[tuple[int, int], tuple[str, str]] = {}
    for order, curve in enumerate(chart.curves):
        letter, style = _letter_and_style(curve.number)
        places = [
            (across(point.size) + indent + order, scale.share(point.value) * height)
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
    lines = [Text(chart.title, "bold")]
    for y in range(max(height, *(y for _, y in canvas)), -1, -1):
        axis = f"{labels.get(y, ''):>{margin}} {'┤' if y in labels else '│'}"
        lines.append(
            Text.assemble((axis, "dim"), *(canvas.get((x, y), " ") for x in range(columns)))
        )
        lines[-1].rstrip()
    sizes = ""
    for size in chart.labelled_sizes(columns - slot):
        sizes = sizes.ljust(across(size) + (slot - len(str(size))) // 2) + str(size)
    lines.append(Text(f"{'':{margin}} └{'─' * columns}", "dim"))
    return [*lines, Text(f"{'size':>{margin}}  {sizes}"), *_legend(chart, width)]


def _legend(chart: Growth, width: int) -> list[Text]:
    """The legend, wrapped between entries so that each name stays with its letter."""
    entries = []
    for curve in chart.curves:
        letter, style = _letter_and_style(curve.number)
        entries.append(Text.assemble((letter, f"bold {style}"), f" {curve.name}"))
    if chart.axis != "size":
        entries.append(Text(chart.axis, "dim"))
    if chart.has_bounds:
        entries.append(Text(f"↑ {BOUND_LEGEND}", "dim"))
    lines = entries[:1]
    for entry in entries[1:]:
        if lines[-1].cell_len + 2 + entry.cell_len > width:
            lines.append(entry)
        else:
            lines[-1] = Text("  ").join([lines[-1], entry])
    return lines
