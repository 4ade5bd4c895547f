"""Works out each solution's figures, and the closing sentence. Pure functions."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from judge.analysis.counting import Calls
from judge.commands.compare.results import Gain, SolutionStats, control_name
from judge.judging import ratios
from judge.judging.ratios import MIN_DIFFERENCE, Amount, Ratio, Timing, spread
from judge.judging.schedule import Pair, disqualifies
from judge.model.results import CaseResult, Submission
from judge.model.verdict import Verdict

Slowdowns = Mapping[str, Sequence[float]]  # of the rounds, for each test that counts
_MAX_NAMED = 3


_ITSELF = Gain(Ratio(1.0, 1.0, 1.0), Ratio(1.0), Ratio(1.0))


class Measurements(NamedTuple):
    """The results of all runs of a comparison, by program and test."""

    tests: Sequence[str]
    results: Mapping[Pair, Sequence[CaseResult]]
    counts: Mapping[Pair, Calls]

    def shared_tests(self, solutions: Sequence[Submission]) -> list[str]:
        """The tests that every solution has run. That is all of them, unless it was stopped."""
        labels = [solution.solution for solution in solutions if not solution.verdict.failed]
        return [t for t in self.tests if labels and all(self.results.get((n, t)) for n in labels)]

    def slowdowns(self, solutions: Sequence[Submission], test: str) -> list[float]:
        series = (self.results.get((solution.solution, test), ()) for solution in solutions)
        sound = [runs for runs in series if runs and not runs[-1].verdict.failed]
        return ratios.slowdowns([[run.cpu_ms for run in runs] for runs in sound])


def summarise(solutions: Sequence[Submission], measured: Measurements) -> list[SolutionStats]:
    """Gives the figures of solutions that have no cases yet: those with SKIP were built."""
    slowdowns = {
        test: measured.slowdowns(solutions, test) for test in measured.shared_tests(solutions)
    }
    alone = [_stats(solution, measured, slowdowns) for solution in solutions]
    first = replace(alone[0], over_baseline=_ITSELF) if alone[0].ranked else alone[0]
    return [first] + [
        replace(this, over_baseline=gain(first, this), over_previous=gain(previous, this))
        for previous, this in pairwise(alone)
    ]


def gain(before: SolutionStats, after: SolutionStats) -> Gain:
    """Compares two solutions. Nothing is gained by a wrong one, or over one."""
    if not before.ranked or not after.ranked:
        return Gain()
    return Gain(
        time=ratios.speedup(before.tests, after.tests),
        without_startup=_divided(before.beyond_startup, after.beyond_startup),
        calls=_divided(_calls(before), _calls(after)),
    )


def _divided(above: Amount | None, below: Amount | None) -> Ratio:
    return ratios.divide(above, below) if above and below else Ratio()


def _calls(stats: SolutionStats) -> Amount | None:
    return None if stats.calls is None else Amount(stats.calls, stats.calls_capped)


def _timings(program: str, measured: Measurements, tests: Slowdowns) -> list[Timing]:
    timings = []
    for test, slowdowns in tests.items():
        if results := measured.results.get((program, test)):
            times = tuple(result.cpu_ms for result in results)
            calls = measured.counts.get((program, test)) or (None, False)
            verdict, middle = results[-1].verdict, ratios.adjusted_median(times, slowdowns)
            timings.append(Timing(test, verdict, middle, spread(times), times, *calls))
    return timings


def _stats(solution: Submission, measured: Measurements, tests: Slowdowns) -> SolutionStats:
    label, language = solution.solution, solution.language
    if solution.verdict.failed or not measured.tests:
        return SolutionStats(label, language, solution.verdict, solution.detail)
    last = [ran[-1] for test in measured.tests if (ran := measured.results.get((label, test)))]
    stats = SolutionStats(
        label, language, Verdict.AC if len(last) == len(measured.tests) else Verdict.SKIP
    )
    # A wrong answer must not hide behind an earlier time-out.
    failures = [case for case in last if case.verdict.failed]
    failures.sort(key=lambda case: (case.verdict is not Verdict.JE, not disqualifies(case.verdict)))
    if failures:
        worst = failures[0]
        stats = replace(stats, verdict=worst.verdict, detail=worst.detail, failed_test=worst.name)
    if not tests:
        return stats
    timings = _timings(label, measured, tests)
    counts = [t.calls for t in timings if t.calls is not None]
    stats = replace(
        stats,
        tests=tuple(timings),
        cpu_ms=ratios.total(timings).value,
        spread_ms=ratios.total_spread(timings),
        calls=sum(counts) if len(counts) == len(tests) else None,
        calls_capped=any(timing.calls_capped for timing in timings),
    )
    empty = _timings(control_name(language), measured, tests)
    if len(empty) < len(tests) or any(timing.verdict.failed for timing in empty):
        return stats
    return replace(
        stats,
        startup_ms=ratios.startup_time(empty),
        beyond_startup=ratios.beyond_startup(timings, empty),
    )


class Conclusion(NamedTuple):
    sentence: str
    winner: str | None = None


def factor(value: float) -> str:
    """Writes a ratio to about three figures, with no exponent."""
    figures = 3 if value >= 1 else 2
    magnitude = math.floor(math.log10(float(f"{value:.{figures}g}")))
    return f"{value:,.{max(0, 2 - magnitude) if magnitude >= 0 else 1 - magnitude}f}"


def conclude(solutions: Sequence[SolutionStats]) -> Conclusion:
    """Compares the fastest right solution with the baseline or, if it is that, with the second."""
    ranked = [stats for stats in solutions if stats.ranked]
    by_time = sorted(ranked, key=lambda stats: (stats.stopped, stats.cpu_ms))
    faults = _faults(solutions)
    winner = None
    if not ranked:
        claim = "Nothing can be compared" if faults else "No test was run by every solution"
    elif by_time[0].stopped:
        claim = f"{_listed(ranked)} hit a limit, so no ratio is known"
    elif len(ranked) == 1:
        claim = f"There is nothing to compare {ranked[0].solution} with"
    else:
        best, *others = by_time
        rival = others[0] if best is ranked[0] else ranked[0]
        ratio = gain(rival, best).time
        claim = _claim(best, rival, ratio)
        close = [other for other in others if not _beats(gain(other, best).time)]
        if not close:
            winner = best.solution
        elif _beats(ratio):
            claim += f", but not clearly faster than {_listed(close)}"
    return Conclusion("; ".join([claim, *faults]) + ".", winner)


def _beats(ratio: Ratio) -> bool:
    return ratio.significant and (ratio.value or 0) > 1


def _claim(best: SolutionStats, rival: SolutionStats, ratio: Ratio) -> str:
    assert ratio.value is not None
    ours, theirs, times = best.solution, rival.solution, f"{factor(ratio.value)}× as fast as"
    if ratio.lower_bound and _beats(ratio):
        return f"{ours} is at least {times} {theirs} (stopped at a limit)"
    if ratio.lower_bound and (ratio.low is not None or ratio.value <= 1):
        return f"{ours} finished and {theirs} hit a limit, too early to tell which is faster"
    if ratio.low is None or ratio.high is None:
        least = "at least " if ratio.lower_bound else ""
        return f"In a single round, which gives no interval, {ours} was {least}{times} {theirs}"
    interval = f"95% interval {factor(ratio.low)}–{factor(ratio.high)}"
    if ratio.significant:
        return f"{ours} is {times} {theirs} ({interval})"
    small = f"under {MIN_DIFFERENCE:.0%}, which is " if ratio.low > 1 else ""
    whose = f"{ours}'s speed-up has a {interval}"
    return f"The difference between {ours} and {theirs} is {small}within the noise ({whose})"


def _faults(solutions: Sequence[SolutionStats]) -> list[str]:
    unjudged = [s for s in solutions if s.verdict is Verdict.JE]
    wrong = [s for s in solutions if disqualifies(s.verdict) and s not in unjudged]
    faults = [f"{_listed(wrong)} {'is' if len(wrong) == 1 else 'are'} wrong"] if wrong else []
    return faults + ([f"{_listed(unjudged)} could not be judged"] if unjudged else [])


def _listed(solutions: Sequence[SolutionStats]) -> str:
    names = [stats.solution for stats in solutions]
    if len(names) > _MAX_NAMED:
        names[_MAX_NAMED - 1 :] = [f"{len(names) - _MAX_NAMED + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
