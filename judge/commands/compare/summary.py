"""From the runs that were made to each solution's figures. Pure functions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from judge.analysis.counting import Calls
from judge.commands.compare.results import Gain, SolutionStats, Timing, disqualifies
from judge.commands.compare.solutions import ComparedSolution
from judge.judging.timing import ratios
from judge.judging.timing.intervals import spread
from judge.judging.timing.ratios import Amount, Ratio, Runs
from judge.judging.timing.schedule import Cell
from judge.model.results import CaseResult
from judge.model.verdict import Verdict

Paces = Mapping[str, Sequence[float]]  # of the rounds, for each test that counts
_ITSELF = Gain(Ratio(1.0, 1.0, 1.0), Ratio(1.0), Ratio(1.0))


@dataclass(frozen=True)
class Record:
    """All that was measured."""

    tests: Sequence[str]
    results: Mapping[Cell, Sequence[CaseResult]]
    counts: Mapping[Cell, Calls]

    def shared_tests(self, entrants: Sequence[ComparedSolution]) -> list[str]:
        """Those that every solution has run: all of them, unless it was interrupted."""
        labels = [entrant.label for entrant in entrants if entrant.executable]
        return [t for t in self.tests if labels and all(self.results.get((n, t)) for n in labels)]

    def paces(self, entrants: Sequence[ComparedSolution], test: str) -> list[float]:
        cells = (self.results.get((entrant.label, test), ()) for entrant in entrants)
        sound = [cell for cell in cells if cell and not cell[-1].verdict.failed]
        return ratios.paces([[result.cpu_ms for result in cell] for cell in sound])


def standings(entrants: Sequence[ComparedSolution], record: Record) -> list[SolutionStats]:
    paces = {test: record.paces(entrants, test) for test in record.shared_tests(entrants)}
    alone = [_standing(entrant, record, paces) for entrant in entrants]
    first = replace(alone[0], over_baseline=_ITSELF) if alone[0].ranked else alone[0]
    return [first] + [
        replace(this, over_baseline=gain(first, this), over_previous=gain(previous, this))
        for previous, this in pairwise(alone)
    ]


def gain(before: SolutionStats, after: SolutionStats) -> Gain:
    """Nothing is gained by being wrong, or over a solution that is."""
    if not before.ranked or not after.ranked:
        return Gain()
    return Gain(
        time=ratios.speedup(_runs(before.tests), _runs(after.tests)),
        without_startup=_divided(before.beyond_startup, after.beyond_startup),
        calls=_divided(_calls(before), _calls(after)),
    )


def _divided(above: Amount | None, below: Amount | None) -> Ratio:
    return ratios.divide(above, below) if above and below else Ratio()


def _calls(standing: SolutionStats) -> Amount | None:
    return None if standing.calls is None else Amount(standing.calls, standing.calls_capped)


def _runs(timings: Sequence[Timing]) -> list[Runs]:
    return [Runs(timing.runs_ms, timing.cpu_ms, timing.stopped) for timing in timings]


def _timings(program: str, record: Record, tests: Paces) -> list[Timing]:
    timings = []
    for test, paces in tests.items():
        if results := record.results.get((program, test)):
            times = tuple(result.cpu_ms for result in results)
            calls = record.counts.get((program, test)) or (None, False)
            verdict, middle = results[-1].verdict, ratios.steady_median(times, paces)
            timings.append(Timing(test, verdict, middle, spread(times), times, *calls))
    return timings


def _standing(entrant: ComparedSolution, record: Record, tests: Paces) -> SolutionStats:
    label, language = entrant.label, entrant.program.language.name
    if not entrant.executable:
        return SolutionStats(label, language, entrant.verdict, entrant.detail)
    last = [ran[-1] for test in record.tests if (ran := record.results.get((label, test)))]
    standing = SolutionStats(
        label, language, Verdict.AC if len(last) == len(record.tests) else Verdict.SKIP
    )
    # A wrong answer must not hide behind an earlier time-out.
    failures = [case for case in last if case.verdict.failed]
    failures.sort(key=lambda case: (case.verdict is not Verdict.JE, not disqualifies(case.verdict)))
    if failures:
        worst = failures[0]
        standing = replace(
            standing, verdict=worst.verdict, detail=worst.detail, failed_test=worst.name
        )
    if not tests:
        return standing
    timings = _timings(label, record, tests)
    runs, counts = _runs(timings), [t.calls for t in timings if t.calls is not None]
    standing = replace(
        standing,
        tests=tuple(timings),
        cpu_ms=ratios.total(runs).value,
        spread_ms=ratios.total_spread(runs),
        calls=sum(counts) if len(counts) == len(tests) else None,
        calls_capped=any(timing.calls_capped for timing in timings),
    )
    empty = _timings(entrant.control, record, tests)
    if len(empty) < len(tests) or any(timing.verdict.failed for timing in empty):
        return standing
    return replace(
        standing,
        startup_ms=ratios.startup_time(_runs(empty)),
        beyond_startup=ratios.beyond_startup(runs, _runs(empty)),
    )
