"""The tables, charts and lines of a comparison, which any format can lay out."""

import math
from collections.abc import Callable, Sequence

from judge.commands.compare.results import CompareResult, Gain, SolutionStats
from judge.commands.compare.summary import factor
from judge.judging.ratios import Amount, Ratio, Timing
from judge.judging.schedule import disqualifies
from judge.model.verdict import Verdict
from judge.model.words import pluralize
from judge.ui.charts import Bar, Bars, Curve, Growth, LogScale, Point
from judge.ui.plain import describe_limits, duration, one_line
from judge.ui.tables import Cell, Table

_STARTUP_WORTH_A_TABLE = 0.02  # of a solution's time
_NOTHING = Cell("–", tone="faint")


def title(result: CompareResult) -> str:
    what = "the ladder" if result.ladder else pluralize(len(result.solutions), "solution")
    return one_line(" · ".join(filter(None, (result.problem, what))))


def conditions(result: CompareResult) -> str:
    limits = describe_limits(result.limits)
    return f"{pluralize(len(result.tests), 'test')}, {pluralize(result.rounds, 'round')}; {limits}"


def last_line(result: CompareResult) -> str:
    return f"Interrupted. {result.conclusion}" if result.interrupted else result.conclusion


def faults(result: CompareResult) -> list[str]:
    return [
        f"{one_line(s.solution)} got {s.verdict}"
        + (f" on {one_line(s.failed_test)}: " if s.failed_test else ":\n")
        + s.detail
        for s in result.solutions
        if disqualifies(s.verdict)
    ]


def has_calls(result: CompareResult) -> bool:
    return any(test.calls is not None for s in result.solutions for test in s.tests)


def time_text(milliseconds: float, at_least: bool = False) -> str:
    short = f"{milliseconds:.2f} ms" if milliseconds < 0.995 else duration(milliseconds)
    return f"≥ {short}" if at_least else short


def calls_text(calls: int, capped: bool) -> str:
    return f"≥ {calls:,}" if capped else f"{calls:,}"


def _time(milliseconds: float | None, spread: float | None, stopped: bool) -> Cell:
    if milliseconds is None:
        return _NOTHING
    if stopped:
        return Cell(time_text(milliseconds, at_least=True), tone="bound")
    return Cell(time_text(milliseconds), "" if spread is None else f"±{spread / milliseconds:.0%}")


def _amount(amount: Amount | None) -> Cell:
    if amount is None:
        return _NOTHING
    text = time_text(amount.value, amount.at_least)
    if amount.at_most:
        return Cell(f"≤ {text}", tone="bound")
    return Cell(text, tone="bound" if amount.at_least else "")


def _calls(counted: SolutionStats | Timing) -> Cell:
    if counted.calls is None:
        return _NOTHING
    capped = counted.calls_capped
    return Cell(calls_text(counted.calls, capped), tone="bound" if capped else "")


def _ratio(ratio: Ratio) -> Cell:
    if ratio.value is None:
        return Cell("?", tone="bound") if ratio.lower_bound and ratio.upper_bound else _NOTHING
    text = f"{factor(ratio.value)}×"
    if ratio.lower_bound or ratio.upper_bound:
        return Cell(f"{'≥' if ratio.lower_bound else '≤'} {text}", tone="bound")
    if ratio.low is None or ratio.high is None:
        return Cell(text)
    interval = f"({factor(ratio.low)}–{factor(ratio.high)})"
    return Cell(f"~{text}", interval, "faint") if ratio.within_noise else Cell(text, interval)


def _name(result: CompareResult, stats: SolutionStats) -> Cell:
    name, verdict = one_line(stats.solution), stats.verdict
    if disqualifies(verdict):
        return Cell(name, f"✗ {verdict}", "wrong")
    if verdict.failed:
        return Cell(name, verdict.value, "bound")
    return Cell(name, tone="best" if stats.solution == result.winner else "")


def _with_gains(
    result: CompareResult,
    title: str,
    headings: Sequence[str],
    cells: Callable[[SolutionStats], Sequence[Cell]],
    ratio: Callable[[Gain], Ratio],
    legend: str = "",
) -> Table:
    """Makes a table with a row for each solution. The last heading is its gain over the first."""
    steps = ["Over previous"] if result.ladder and len(result.solutions) > 2 else []
    rows = []
    for stats in result.solutions:
        gains = [_ratio(ratio(stats.over_baseline)), _ratio(ratio(stats.over_previous))]
        if stats is result.solutions[0]:
            gains = [Cell("baseline", tone="faint"), Cell()]
        rows.append([_name(result, stats), *cells(stats), *gains[: 1 + len(steps)]])
    shown = [cell for row in rows for cell in row[len(headings) :]]
    signs = {
        legend: bool(legend),
        "(95% interval)": any(cell.aside for cell in shown),
        "~ within the noise": any(cell.text.startswith("~") for cell in shown),
        "? a ratio of two bounds": any(cell.text == "?" for cell in shown),
    }
    legend = " · ".join(sign for sign, used in signs.items() if used)
    return Table(title, ["Solution", *headings, *steps], rows, legend)


def totals(result: CompareResult) -> Table:
    longest = max(stats.cpu_ms or 0 for stats in result.solutions)

    def cells(stats: SolutionStats) -> list[Cell]:
        share = (stats.cpu_ms or 0) / (longest or 1)
        time = _time(stats.cpu_ms, stats.spread_ms, stats.stopped)
        return [time, Cell(tone=_name(result, stats).tone, bar=share)]

    headings, legend = ["CPU time", "", "Speed-up"], "Median ± spread" if result.rounds > 1 else ""
    return _with_gains(result, "In total", headings, cells, lambda gain: gain.time, legend)


def startup_line(result: CompareResult) -> str:
    times = {s.language: s.startup_ms for s in result.solutions if s.startup_ms is not None}
    each = ", ".join(f"{one_line(name)} {time_text(time)}" for name, time in times.items())
    return f"Start-up of each run, measured with an empty program: {each}." if times else ""


def _without_startup(result: CompareResult) -> Table | None:
    shares = [(s.startup_ms or 0) * len(s.tests) / s.cpu_ms for s in result.solutions if s.cpu_ms]
    if max(shares, default=0) < _STARTUP_WORTH_A_TABLE:
        return None
    lost = [s.beyond_startup.at_most for s in result.solutions if s.beyond_startup]
    if all(lost):
        return None
    return _with_gains(
        result,
        "Without start-up",
        ["CPU time", "Speed-up"],
        lambda stats: [_amount(stats.beyond_startup)],
        lambda gain: gain.without_startup,
        "≤ too short to tell from start-up" if any(lost) else "",
    )


def details(result: CompareResult) -> list[Table]:
    """The totals without start-up, and the calls, where there is something to show."""
    tables = [table] if (table := _without_startup(result)) else []
    if has_calls(result):
        title, headings = "Calls of own functions", ["Calls", "Reduction"]
        tables.append(
            _with_gains(result, title, headings, lambda s: [_calls(s)], lambda g: g.calls)
        )
    return tables


def _test_time(timing: Timing) -> Cell:
    if disqualifies(timing.verdict):
        return Cell(f"✗ {timing.verdict}", tone="wrong")
    cell = _time(timing.cpu_ms, timing.spread_ms, timing.stopped)
    return Cell(cell.text, "MLE", cell.tone) if timing.verdict is Verdict.MLE else cell


def by_test(result: CompareResult) -> list[Table]:
    """The tables with a row for each test. A single test needs none, as it is the total."""
    if len(result.tests) < 2:
        return []
    timed = [stats for stats in result.solutions if stats.tests]
    headings = ["Test", *(one_line(stats.solution) for stats in timed)]

    def table(title: str, cell: Callable[[Timing], Cell]) -> Table:
        rows = [
            [Cell(one_line(name)), *(cell(stats.tests[number]) for stats in timed)]
            for number, name in enumerate(result.tests)
        ]
        return Table(title, headings, rows)

    tables = [table("CPU time on each test", _test_time)]
    return tables + ([table("Calls on each test", _calls)] if has_calls(result) else [])


def _round_time(milliseconds: float) -> str:
    return f"{milliseconds / 1000:g} s" if milliseconds >= 1000 else f"{milliseconds:g} ms"


def _round_count(count: float) -> str:
    steps = min(int(math.log10(count)) // 3, 4)
    return f"{count / 1000**steps:g}{('', 'k', 'M', 'G', 'T')[steps]}"


def _label(stats: SolutionStats) -> str:
    name = one_line(stats.solution)
    return f"{name} ({stats.verdict})" if disqualifies(stats.verdict) else name


def bar_charts(result: CompareResult) -> list[Bars]:
    timed = [(number, s, s.cpu_ms) for number, s in enumerate(result.solutions) if s.cpu_ms]
    if not timed:
        return []
    longest = max(time for _, _, time in timed)
    bars = [
        Bar(
            _label(stats),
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
            Bar(_label(s), number, scale.share(calls), calls_text(calls, s.calls_capped))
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
                curves.append(Curve(_label(stats), number, points))
        if not curves:
            return None
        scale = LogScale.around([p.value for curve in curves for p in curve.points], unit)
        return Growth(f"{what} against size (log scale)", result.sizes, curves, scale)

    if not result.sizes:
        return []
    times = chart("CPU time", lambda timing: (timing.cpu_ms, timing.stopped), _round_time)
    calls = chart("Calls", lambda timing: (timing.calls, timing.calls_capped), _round_count)
    return [growth for growth in (times, calls) if growth]
