"""Examines an input that is to become a test: legal? what answer? whom does it break?"""

from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.case import check_output, judge_case
from judge.engine.pool import Worker
from judge.judging.locate import listed_solution
from judge.judging.probe import Reference
from judge.judging.session import Session
from judge.judging.validation import Validators
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.problem import Problem, TestCase
from judge.model.program import Executable
from judge.model.results import CaseResult, Check
from judge.model.verdict import ACCEPTED, Verdict


class IllegalInput(UsageError):
    """The validator rejects it."""


class Disagreement(Exception):
    """Two answers that should be the same are not."""

    def __init__(self, message: str, check: Check) -> None:
        super().__init__(message)
        self.check = check


@dataclass(frozen=True)
class Candidate:
    label: str  # what messages call it
    name: str  # the wanted one, with its group
    input: Path  # clean already, as is the answer
    answer: Path | None = None


class CandidateChecker:
    """The problem's programs, built once for any number of candidates."""

    def __init__(self, session: Session, problem: Problem, force: bool) -> None:
        self._problem, self._force = problem, force
        self._rules = session.rules(problem)
        self._validators = Validators(session, problem)
        self._answers = session.temporary()
        self._reference = None
        if problem.reference:
            path = listed_solution(problem, problem.reference, "reference")
            executable = session.build_trusted(path, "reference")
            self._reference = Reference.of(executable, self._rules, problem.limits.tool_time)
        self.notes = (
            [] if self._validators else ["There is no validator, so nothing checks the input."]
        )
        self.solutions: dict[str, Executable] = {}
        for name, path in problem.solutions.items():
            try:
                self.solutions[name] = session.build_solution(session.read_solution(path), problem)
            except CompileError:
                self.notes.append(f"{name} was not tried, as it doesn't compile.")
            except JudgeError as error:
                self.notes.append(f"{name} was not tried: {error}")

    @property
    def needs_answer(self) -> bool:
        return not self._reference and not self._rules.interactor

    def trusts(self, solution: str) -> bool:
        stated = self._problem.expectations.get(solution)
        return stated == ACCEPTED or solution == self._problem.reference

    def validate(self, worker: Worker, candidate: Candidate) -> None:
        group = candidate.name.rpartition("/")[0]
        if reason := self._validators.validation_error(worker, candidate.input, group):
            raise IllegalInput(f"The validator rejects {candidate.label}: {reason}")

    def answered(self, worker: Worker, candidate: Candidate, number: int) -> Candidate:
        """With the answer that it brought, if the reference agrees; else with the reference's."""
        if not self._reference or self._rules.interactor or (candidate.answer and self._force):
            return candidate
        try:
            ours = self._reference.answer(worker, candidate.input, self._answers / str(number))
        except JudgeError as error:
            raise JudgeError(f"There is no answer for {candidate.label}. {error}") from None
        if not candidate.answer:
            return replace(candidate, answer=ours)
        test = TestCase(candidate.name, candidate.input, ours)
        check, _ = check_output(worker, self._rules, test, candidate.input, candidate.answer)
        ours.unlink()
        if check.verdict is Verdict.JE:
            raise JudgeError(f"The answer for {candidate.label} can't be checked: {check.detail}")
        if check.verdict.failed:
            reference = self._reference.executable.name
            what = (
                f"The answer given for {candidate.label} disagrees with the reference {reference}"
            )
            raise Disagreement(what, check)
        return candidate

    def try_solution(self, worker: Worker, candidate: Candidate, name: str) -> CaseResult:
        test = TestCase(candidate.name, candidate.input, candidate.answer)
        executable = self.solutions[name]
        result = judge_case(worker, executable, self._rules, test, warm=True)
        if executable.forkable and result.verdict not in (Verdict.AC, Verdict.TLE):
            result = judge_case(worker, executable, self._rules, test)  # as `submit` would run it
        if result.verdict is Verdict.JE:
            raise JudgeError(f"{name} can't be judged on {candidate.label}: {result.detail}")
        if self.trusts(name) and result.verdict in (Verdict.WA, Verdict.PE) and not self._force:
            difference = result.evidence.difference if result.evidence else None
            what = f"{name} is stated AC, and gives another answer for {candidate.label}"
            raise Disagreement(what, Check(result.verdict, result.detail, difference))
        return replace(result, evidence=None)
