"""The charts of a comparison: bars of the totals, and growth with the size of the input."""

import math
from collections.abc import Callable

from judge.commands.compare.results import CompareResult, SolutionStats, Timing
from judge.commands.compare.tables import calls_text, time_text
from judge.judging.timing.schedule import disqualifies
from judge.ui.charts import Bar, Bars, Curve, Growth, LogScale, Point
from judge.ui.plain import one_line


def _round_time(milliseconds: float) -> str:
    return f"{milliseconds / 1000:g} s" if milliseconds >= 1000 else f"{milliseconds:g} ms"


def _round_count(count: float) -> str:
    steps = min(int(math.log10(count)) // 3, 4)
    return f"{count / 1000**steps:g}{('', 'k', 'M', 'G', 'T')[steps]}"


def _name(stats: SolutionStats) -> str:
    name = one_line(stats.solution)
    return f"{name} ({stats.verdict})" if disqualifies(stats.verdict) else name


def bar_charts(result: CompareResult) -> list[Bars]:
    timed = [(number, s, s.cpu_ms) for number, s in enumerate(result.solutions) if s.cpu_ms]
    if not timed:
        return []
    longest = max(time for _, _, time in timed)
    bars = [
        Bar(
            _name(stats),
            number,
            time / longest,
            time_text(time, stats.stopped),
            min(time, (stats.startup_ms or 0) * len(stats.tests)) / longest,
        )
        for number, stats, time in timed
    ]
    faint = "; the faint part is start-up" if any(bar.faint_share for bar in bars) else ""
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
        for number, stats in enumerate(result.solutions):
            points = [
                Point(column, value, at_least)
                for column, (value, at_least) in enumerate(map(read, stats.tests))
                if value  # zero has no place on a log scale
            ]
            if points:
                curves.append(Curve(_name(stats), number, points))
        if not curves:
            return None
        scale = LogScale.around([p.value for curve in curves for p in curve.points], unit)
        return Growth(f"{what} against size (log scale)", result.sizes, curves, scale)

    if not result.sizes:
        return []
    times = chart("CPU time", lambda timing: (timing.cpu_ms, timing.stopped), _round_time)
    calls = chart("Calls", lambda timing: (timing.calls, timing.calls_capped), _round_count)
    return [growth for growth in (times, calls) if growth]
