"""How many times as fast one program is as another, from runs made side by side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from statistics import median

from judge.judging.timing.intervals import spread, sum_of_centres

MIN_DIFFERENCE = 0.03  # less than this can come from a file's name or the memory layout
_TICK = 0.001  # ms; stands in for a run too short for the clock


@dataclass(frozen=True)
class Runs:
    """One program's times on one test, a value for each round."""

    times: tuple[float, ...]
    median: float
    stopped: bool = False  # it hit a limit, so it needs at least this long


@dataclass(frozen=True)
class Amount:
    """A time or a count, or a bound on one."""

    value: float
    at_least: bool = False
    at_most: bool = False


@dataclass(frozen=True)
class Ratio:
    """With both bounds set, nothing is known, and there is no value."""

    value: float | None = None
    low: float | None = None  # the 95% interval; of the bound, where `value` is one
    high: float | None = None
    lower_bound: bool = False
    upper_bound: bool = False

    @property
    def significant(self) -> bool:
        if self.value is None or self.low is None or self.high is None:
            return False
        faster = self.low > 1 and self.value >= 1 + MIN_DIFFERENCE
        slower = self.high < 1 and 1 / self.value >= 1 + MIN_DIFFERENCE
        return (faster and not self.upper_bound) or (slower and not self.lower_bound)

    @property
    def within_noise(self) -> bool:
        exact = not self.lower_bound and not self.upper_bound
        return exact and self.low is not None and not self.significant


def paces(programs: Sequence[Sequence[float]]) -> list[float]:
    """How slow the machine was in each round, going by several programs' times on one test."""
    logs = [[math.log(max(time, _TICK)) for time in times] for times in programs if len(times) > 1]
    middles = map(median, logs)
    swings = [[log - middle for log in own] for own, middle in zip(logs, middles, strict=True)]
    rounds = zip(*swings, strict=False) if len(swings) > 1 else ()
    return [math.exp(median(swing)) for swing in rounds]


def steady_median(times: Sequence[float], paces: Sequence[float] = ()) -> float:
    """The median at the machine's usual pace.

    Plain medians can fall in a slow spell for one program and outside it for another. The ratio
    of two steady medians is the median of the rounds' ratios, which can't.
    """
    padded = chain(paces, repeat(1.0))
    return max(median(time / pace for time, pace in zip(times, padded, strict=False)), _TICK)


def divide(above: Amount, below: Amount) -> Ratio:
    lower, upper = above.at_least or below.at_most, above.at_most or below.at_least
    known = not (lower and upper) and above.value > 0 and below.value > 0
    return Ratio(above.value / below.value if known else None, None, None, lower, upper)


def total(tests: Sequence[Runs]) -> Amount:
    return Amount(sum(runs.median for runs in tests), any(runs.stopped for runs in tests))


def total_spread(tests: Sequence[Runs]) -> float | None:
    """The spread of the rounds' totals."""
    return spread([sum(times) for times in zip(*(runs.times for runs in tests), strict=False)])


def speedup(baseline: Sequence[Runs], other: Sequence[Runs]) -> Ratio:
    """The ratio of the totals of medians, with an interval from the paired runs.

    Runs of one test in one round were neighbours in time, so a slow spell of the machine
    cancels in the difference of their logarithms.
    """
    above, below = total(baseline), total(other)
    ratio = divide(above, below)
    if ratio.value is None:
        return ratio
    differences = []
    for first, second in zip(baseline, other, strict=True):
        rounds = min(len(runs.times) for runs in (first, second) if not runs.stopped)
        pairs = zip(_sway(first, above, rounds), _sway(second, below, rounds), strict=True)
        differences.append([ours - theirs for ours, theirs in pairs])
    if (estimate := sum_of_centres(differences)) is None:
        return ratio
    # The pairs and the medians can disagree a little, so the margin goes round both.
    low = ratio.value * math.exp(min(0, estimate.centre) - estimate.margin)
    high = ratio.value * math.exp(max(0, estimate.centre) + estimate.margin)
    return Ratio(ratio.value, low, high, ratio.lower_bound, ratio.upper_bound)


def _sway(runs: Runs, whole: Amount, rounds: int) -> list[float]:
    """How far each run would move the logarithm of the total, were it the median."""
    if runs.stopped:
        return [0.0] * rounds
    middle = runs.median
    return [
        middle / whole.value * math.log(max(time, _TICK) / middle) for time in runs.times[:rounds]
    ]


def startup_time(empty: Sequence[Runs]) -> float:
    return median(time for runs in empty for time in runs.times)


def beyond_startup(tests: Sequence[Runs], empty: Sequence[Runs]) -> Amount | None:
    """The total less an empty program's, or only a bound where that is lost in the noise."""
    whole, startup = total(tests), startup_time(empty) * len(tests)
    rest = whole.value - startup
    if rest >= startup:
        return Amount(rest, whole.at_least)
    if whole.at_least:
        return None
    # A program this short is as unsteady as the empty one. With one run, expect the worst.
    idle = sum_of_centres([[time for runs in empty for time in runs.times]])
    unsteadiness = idle.margin / idle.centre if idle and idle.centre else 0.5
    noise = max(unsteadiness * math.hypot(whole.value, startup), MIN_DIFFERENCE * startup)
    if rest > 2 * noise:
        return Amount(rest)
    if rest < -noise:  # it starts faster than the empty program, which so says nothing of it
        return None
    return Amount(min(max(rest, 0) + noise, whole.value), at_most=True)
