"""How a problem gives points, and what a submission has earned."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from judge.model import words
from judge.model.verdict import Verdict

Aggregate = Literal["min", "sum", "max", "avg"]
FULL_MARKS, MAX_POINTS = 100, 1e9


class Share(NamedTuple):
    """A test in a subtask, with the points that it earns if it is passed."""

    test: str
    points: float  # infinite where only the checker can say


class Subtask(NamedTuple):
    """Tests, or smaller subtasks, whose points are combined. A whole problem is one too.

    No test is in two of them. The outermost ones that have a name are those that users see.
    """

    name: str
    parts: tuple["Subtask | Share", ...]
    aggregate: Aggregate = "sum"
    needs: tuple[str, ...] = ()  # tests elsewhere that must be passed for it to earn anything
    most: float = math.inf
    failed_points: float = 0  # of each of its own tests
    stops_at_failure: bool = False  # no part counts after the first that is not passed
    passed_with: Literal["all", "any", "none"] = "all"  # of its parts

    def shares(self) -> Iterator[Share]:
        for part in self.parts:
            yield from part.shares() if isinstance(part, Subtask) else [part]

    @property
    def tests(self) -> tuple[str, ...]:
        return tuple(share.test for share in self.shares())


class SubtaskScore(NamedTuple):
    name: str
    verdict: Verdict
    score: float
    max_score: float | None  # None where there is no best score
    tests: tuple[str, ...]
    waits_for: str = ""  # the subtask or test whose failure has cost it points


class Score(NamedTuple):
    points: float
    max_points: float | None
    at_least: bool = False  # tests that were not judged could add to it
    passed: bool = False  # by the problem's own rule, which may allow failed tests
    subtasks: tuple[SubtaskScore, ...] = ()

    def __str__(self) -> str:
        return f"{'≥ ' if self.at_least else ''}{words.points(self.points)}"


class ExpectedScore(NamedTuple):
    """A range of scores. Without one, any that counts as passed and is not the best."""

    low: float | None = None
    high: float = math.inf

    def met_by(self, score: Score) -> bool:
        if self.low is None:
            return score.passed and score.points != score.max_points
        # A file may give 33.33 for a third.
        return self.low - 0.01 < score.points < self.high + 0.01

    def __str__(self) -> str:
        if self.low is None:
            return "partial"
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g}–{self.high:g}"
