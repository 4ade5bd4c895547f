"""What the plots of a comparison show, whatever draws them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.commands.compare.results import CompareResult, SolutionStats, Timing, disqualifies
from judge.commands.compare.tables import calls_text, time_text
from judge.ui.plain import one_line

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


def _round_time(milliseconds: float) -> str:
    return f"{milliseconds / 1000:g} s" if milliseconds >= 1000 else f"{milliseconds:g} ms"


def _round_count(count: float) -> str:
    steps = min(int(math.log10(count)) // 3, 4)
    return f"{count / 1000**steps:g}{('', 'k', 'M', 'G', 'T')[steps]}"


def _name(standing: SolutionStats) -> str:
    wrong = disqualifies(standing.verdict)
    return one_line(standing.solution) + f" ({standing.verdict})" * wrong


def bar_charts(result: CompareResult) -> list[Bars]:
    timed = [(number, s, s.cpu_ms) for number, s in enumerate(result.solutions) if s.cpu_ms]
    if not timed:
        return []
    longest = max(time for _, _, time in timed)
    bars = [
        Bar(
            _name(standing),
            number,
            time / longest,
            time_text(time, standing.stopped),
            min(time, (standing.startup_ms or 0) * len(standing.tests)) / longest,
        )
        for number, standing, time in timed
    ]
    faint = "; the faint part is start-up" * any(bar.faint_share for bar in bars)
    charts = [Bars(f"Total CPU time{faint}", bars)]
    if counted := [(number, s, s.calls) for number, s, _ in timed if s.calls]:
        scale = LogScale.around([1, *(calls for _, _, calls in counted)], _round_count)
        bars = [
            Bar(_name(s), number, scale.share(calls), calls_text(calls, s.calls_capped))
            for number, s, calls in counted
        ]
        ticks = [(scale.share(value), text) for value, text in scale.ticks]
        charts.append(Bars("Total calls (log scale)", bars, ticks))
    return charts


def growth_charts(result: CompareResult) -> list[Growth]:
    def chart(
        what: str, read: Callable[[Timing], tuple[float | None, bool]], unit: Callable[[float], str]
    ) -> Growth | None:
        curves = []
        for number, standing in enumerate(result.solutions):
            points = [
                Point(column, value, at_least)
                for column, (value, at_least) in enumerate(map(read, standing.tests))
                if value  # zero has no place on a log scale
            ]
            if points:
                curves.append(Curve(_name(standing), number, points))
        if not curves:
            return None
        scale = LogScale.around([p.value for curve in curves for p in curve.points], unit)
        return Growth(f"{what} against size (log scale)", result.sizes, curves, scale)

    if not result.sizes:
        return []
    times = chart("CPU time", lambda timing: (timing.cpu_ms, timing.stopped), _round_time)
    calls = chart("Calls", lambda timing: (timing.calls, timing.calls_capped), _round_count)
    return [growth for growth in (times, calls) if growth]
