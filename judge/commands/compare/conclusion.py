"""The one sentence that a comparison ends with."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from judge.commands.compare.results import SolutionStats
from judge.commands.compare.summary import gain
from judge.judging.timing.ratios import MIN_DIFFERENCE, Ratio
from judge.judging.timing.schedule import disqualifies
from judge.model.verdict import Verdict

_MAX_NAMED = 3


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
