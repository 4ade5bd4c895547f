"""What a chart shows, whether it is drawn in characters, on a page or as an image."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# Okabe and Ito's colours, which stay distinct to colour-blind eyes, on light and on dark.
COLOURS = ("#d55e00", "#e69f00", "#009e73", "#56b4e9", "#0072b2", "#cc79a7", "#8c8c8c")
BOUND_LEGEND = "stopped at a limit, so at least this"


@dataclass(frozen=True)
class LogScale:
    """From one power of ten to a higher one."""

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


@dataclass(frozen=True)
class Point:
    column: int  # the position of its size
    value: float
    at_least: bool


@dataclass(frozen=True)
class Curve:
    name: str
    number: int  # picks its colour and its mark, the same in every chart
    points: Sequence[Point]


@dataclass(frozen=True)
class Growth:
    title: str
    sizes: Sequence[int]
    curves: Sequence[Curve]
    scale: LogScale

    @property
    def has_bounds(self) -> bool:
        return any(point.at_least for curve in self.curves for point in curve.points)


@dataclass(frozen=True)
class Bar:
    name: str
    number: int
    share: float  # of the full width
    text: str
    faint_share: float = 0  # the part at its foot that is start-up


@dataclass(frozen=True)
class Bars:
    title: str
    bars: Sequence[Bar]
    ticks: Sequence[tuple[float, str]] = ()  # by share


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]
