"""Scores a submission. Pure functions."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from judge.model.results import CaseResult
from judge.model.scores import Score, Share, Subtask, SubtaskScore
from judge.model.verdict import Verdict, overall

_DECIMALS = 4  # so that three thirds are a whole, and equal totals tie


class _Outcome(NamedTuple):
    points: float
    passed: bool


def score(scoring: Subtask, cases: Iterable[CaseResult], compiles: bool = True) -> Score:
    """Gives the points for these results. A test that was not judged earns none."""
    if not compiles:
        cases = (CaseResult(test, Verdict.CE, points=0) for test in scoring.tests)
    results = {case.name: case for case in cases}
    judged = {n: c for n, c in results.items() if c.verdict not in (Verdict.SKIP, Verdict.JE)}
    earned, possible, best = _Tally(judged, False), _Tally(judged, True), _Tally({}, True)
    total, highest, most = (tally.of(scoring) for tally in (earned, possible, best))
    owners = {test: subtask.name for subtask in earned.named for test in subtask.tests}

    def of_subtask(subtask: Subtask, points: float, max_points: float) -> SubtaskScore:
        verdicts = (results[t].verdict if t in results else Verdict.SKIP for t in subtask.tests)
        failed = next((test for test in subtask.needs if not earned.passes(test)), "")
        blocker = owners.get(failed, failed)
        return SubtaskScore(
            subtask.name, overall(verdicts), points, _finite(max_points), subtask.tests, blocker
        )

    subtasks = tuple(map(of_subtask, earned.named, earned.points, best.points))
    at_least = highest.points > total.points
    return Score(total.points, _finite(most.points), at_least, total.passed, subtasks)


def can_change(scoring: Subtask, cases: Iterable[CaseResult], test: str) -> bool:
    """Whether the result of one more test could make a difference to the score."""
    judged = {case.name: case for case in cases}
    with_failure = judged | {test: CaseResult(test, Verdict.WA)}
    return _Tally(with_failure, True).of(scoring).points < _Tally(judged, True).of(scoring).points


def _finite(points: float) -> float | None:
    return points if math.isfinite(points) else None


class _Tally:
    """Adds up points once. `hopeful` takes each test without a result for passed."""

    def __init__(self, results: Mapping[str, CaseResult], hopeful: bool) -> None:
        self._results, self._hopeful = results, hopeful
        self.named: list[Subtask] = []
        self.points: list[float] = []  # of each of those

    def passes(self, test: str) -> bool:
        result = self._results.get(test)
        return result.verdict is Verdict.AC if result else self._hopeful

    def of(self, subtask: Subtask, counts: bool = True, inside_named: bool = False) -> _Outcome:
        counts = counts and all(map(self.passes, subtask.needs))
        outcomes, going = [], counts
        for part in subtask.parts:
            if isinstance(part, Subtask):
                outcome = self.of(part, going, inside_named or bool(subtask.name))
            else:
                outcome = self._of_test(part, subtask.failed_points)
            if going:
                outcomes.append(outcome)
                going = outcome.passed or not subtask.stops_at_failure
        values = [outcome.points for outcome in outcomes] or [0]
        combined = {
            "min": min(values),
            "max": max(values),
            "sum": math.fsum(values),
            "avg": math.fsum(values) / len(values),
        }
        points = round(min(combined[subtask.aggregate], subtask.most), _DECIMALS)
        if subtask.name and not inside_named:
            self.named.append(subtask)
            self.points.append(points)
        passes = [outcome.passed for outcome in outcomes]
        passed = {"all": all(passes), "any": any(passes), "none": True}[subtask.passed_with]
        return _Outcome(points, counts and passed)

    def _of_test(self, share: Share, failed_points: float) -> _Outcome:
        result, passed = self._results.get(share.test), self.passes(share.test)
        if result and result.points is not None:
            return _Outcome(result.points, passed)
        return _Outcome(share.points if passed else failed_points, passed)
