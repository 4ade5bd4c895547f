"""The unit of work, here or on a cluster: one program, built once and run on every test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.engine.build import Builder
from judge.engine.case import Rules, judge_case
from judge.engine.pool import Worker
from judge.judging.session import rules_for
from judge.model.errors import Cancelled, CompileError, JudgeError, UsageError
from judge.model.problem import TestCase
from judge.model.program import Isolation, Program
from judge.model.results import CaseResult
from judge.model.verdict import Verdict, overall
from judge.model.words import shortened
from judge.sandbox.client import IsolationUnavailable

Job = tuple[int, Program]  # with the number of its row

_MAX_MESSAGE_LENGTH = 4000


@dataclass(frozen=True)
class Outcome:
    """Only the first failure keeps its evidence. Without cases, `detail` says why."""

    verdict: Verdict
    cases: tuple[CaseResult, ...] = ()
    detail: str = ""
    language: str = ""

    @classmethod
    def of_error(cls, error: BaseException, language: str = "") -> "Outcome":
        worded = isinstance(error, CompileError | JudgeError | UsageError)
        message = str(error) if worded else f"Judging broke down: {error!r}"
        verdict = Verdict.CE if isinstance(error, CompileError) else Verdict.JE
        return cls(verdict, detail=shortened(message, _MAX_MESSAGE_LENGTH), language=language)

    @property
    def first_failure(self) -> CaseResult | None:
        return next((case for case in self.cases if case.verdict.failed), None)

    @property
    def judge_error(self) -> str:
        """Why the marks can't be trusted, even where another failure came first."""
        if self.verdict is Verdict.JE and not self.cases:
            return self.detail
        errors = (case.detail for case in self.cases if case.verdict is Verdict.JE)
        return next((detail or Verdict.JE.meaning for detail in errors), "")


@dataclass(frozen=True)
class Grader:
    """All that one machine needs to judge any number of programs."""

    builder: Builder
    rules: Rules
    tests: Sequence[TestCase]
    isolation: Isolation | None

    def judge(self, worker: Worker, program: Program) -> Outcome:
        try:
            cases = self._cases(worker, program)
        except Cancelled:
            raise
        except Exception as error:  # one submission never stops the rest
            return Outcome.of_error(error, program.language.name)
        verdict = overall(case.verdict for case in cases)
        return Outcome(verdict, cases, language=program.language.name)

    def _cases(self, worker: Worker, program: Program) -> tuple[CaseResult, ...]:
        executable = self.builder.build(worker, program, self.isolation)
        rules = rules_for(executable, self.rules)
        cases, failed = [], False
        for test in self.tests:
            # A job that has a doubtful run to repeat alone need not wait for all our tests.
            worker.turns.leave()
            worker.turns.enter()
            case = judge_case(worker, executable, rules, test)
            cases.append(replace(case, evidence=None) if failed else case)
            failed |= case.verdict.failed
        return tuple(cases)


def require_isolation(worker: Worker) -> None:
    try:
        _ = worker.sandbox("isolated").scratch
    except IsolationUnavailable as error:
        advice = "If you trust every submission, use --no-isolate."
        raise UsageError(f"{error} {advice}") from None
