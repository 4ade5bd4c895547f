"""The marks of a class. A row is small; the whole result is on disk."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from judge.commands.grade.exports.entries import Entry
from judge.commands.grade.journal import pack, unpack
from judge.model.problem import Limits
from judge.model.results import Diagnosis, Submission
from judge.model.scores import Score
from judge.model.verdict import Verdict
from judge.model.words import shortened

_MAX_DETAIL_LENGTH = 1000


@dataclass(frozen=True, slots=True)
class Row:
    solution: str
    student: str
    verdict: Verdict = Verdict.SKIP
    verdicts: tuple[Verdict, ...] = ()  # of each test, if it was run
    language: str = ""
    failed_test: str = ""
    detail: str = ""  # of the first failure, or why nothing was run
    diagnosis: Diagnosis | None = None
    judge_error: str = ""
    cpu_ms: float = 0  # the most on any test
    memory_kib: int = 0
    resumed: bool = False
    record: str = ""  # the file that holds the whole Submission
    earned: Score | None = None
    handed_in: bool = True

    @classmethod
    def of(cls, entry: Entry, submission: Submission, record: Path, resumed: bool) -> "Row":
        record.write_bytes(pack(submission))
        failure, subtasks = submission.first_failure, submission.subtasks
        # A class would hold the names of all tests once for each student.
        brief = tuple(subtask._replace(tests=()) for subtask in subtasks)
        earned = submission.earned and submission.earned._replace(subtasks=brief)
        return cls(
            solution=entry.name,
            student=entry.student,
            verdict=submission.verdict,
            verdicts=tuple(case.verdict for case in submission.cases),
            language=submission.language,
            failed_test=failure.name if failure else "",
            detail=shortened((failure or submission).detail, _MAX_DETAIL_LENGTH),
            diagnosis=submission.diagnosis,
            judge_error=shortened(submission.judge_error, _MAX_DETAIL_LENGTH),
            cpu_ms=max((case.cpu_ms for case in submission.cases), default=0),
            memory_kib=max((case.memory_kib for case in submission.cases), default=0),
            resumed=resumed,
            record=str(record),
            earned=earned,
        )

    @property
    def score(self) -> float | None:
        return self.earned.points if self.earned else None

    @property
    def score_text(self) -> str:
        return str(self.earned or "")

    @property
    def passed(self) -> int:
        return self.verdicts.count(Verdict.AC)

    def submission(self) -> Submission:
        """Reads the whole result back. That works only while the session is open."""
        return unpack(Path(self.record).read_bytes())


class FailedTest(NamedTuple):
    name: str
    verdicts: Counter[Verdict]  # those that are not AC

    @property
    def failures(self) -> int:
        return self.verdicts.total()


class Grading(NamedTuple):
    problem: str
    limits: Limits
    tests: tuple[str, ...]
    rows: tuple[Row, ...]
    isolated: bool
    notes: tuple[str, ...] = ()
    interrupted: bool = False
    scored: bool = False
    max_score: float | None = None

    @property
    def best_first(self) -> list[Row]:
        """The rows by score and, where that is the same or there is none, by name."""
        return sorted(self.rows, key=lambda row: -(row.score or 0))

    @property
    def totals(self) -> dict[Verdict, int]:
        counts = Counter(row.verdict for row in self.rows)
        return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}

    @property
    def finished(self) -> int:
        return sum(row.verdict is not Verdict.SKIP for row in self.rows)

    @property
    def ran(self) -> int:
        return sum(bool(row.verdicts) for row in self.rows)

    @property
    def resumed(self) -> int:
        return sum(row.resumed for row in self.rows)

    @property
    def judge_errors(self) -> Counter[str]:
        return Counter(row.judge_error for row in self.rows if row.judge_error)

    @property
    def failed_tests(self) -> list[FailedTest]:
        """The tests that anyone failed, the one that fails most often first."""
        tests = [FailedTest(name, Counter()) for name in self.tests]
        for row in self.rows:
            for test, verdict in zip(tests, row.verdicts, strict=False):
                if verdict.failed:
                    test.verdicts[verdict] += 1
        return sorted((test for test in tests if test.failures), key=lambda test: -test.failures)
