"""Checks an input that is to become a test: is it legal, what is its answer, whom does it break?"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.engine.pool import Worker
from judge.files import text
from judge.judging.options import Options
from judge.judging.problem import BuiltProblem
from judge.model.errors import JudgeError, UsageError
from judge.model.problem import TestCase
from judge.model.results import CaseResult, Check
from judge.model.verdict import ACCEPTED, Verdict


class IllegalInput(UsageError):
    """The validator rejects an input."""


class Disagreement(Exception):
    """Two answers that should be the same are not."""

    def __init__(self, message: str, check: Check) -> None:
        super().__init__(f"{message}: {check.detail}")
        self.difference = check.difference


class Candidate(NamedTuple):
    label: str  # what messages call it
    test: TestCase  # with clean files, and the name that it should get


def make_candidate(
    built: BuiltProblem, label: str, name: str, group: str | None, given: Path, answer: Path | None
) -> Candidate:
    def clean(path: Path) -> Path:
        return text.cleaned(path, built.session.new_path(), built.problem.binary)

    test = built.problem.new_test(clean(given), answer and clean(answer), name, group or "")
    return Candidate(label, test)


class CandidateChecker:
    """Runs the problem's programs and solutions on any number of candidates."""

    def __init__(self, built: BuiltProblem, force: bool) -> None:
        built.prepare("rules", "validators", "reference")
        self._built, self._force = built, force
        self.notes = []
        if not built.validators:
            self.notes.append("There is no validator, so nothing checks the input.")
        self.solutions = {}
        for name, solution in built.build_listed(built.problem.solutions, Options()).items():
            if isinstance(solution.error, JudgeError):
                self.notes.append(f"{name} was not tried: {solution.error}")
            elif solution.error:
                self.notes.append(f"{name} was not tried, as it doesn't compile.")
            else:
                self.solutions[name] = solution

    def trusts(self, solution: str) -> bool:
        problem = self._built.problem
        return problem.expectations.get(solution) == ACCEPTED or solution == problem.reference

    def answered(self, worker: Worker, candidate: Candidate) -> Candidate:
        """Validates a candidate, and has the reference give its answer or confirm it."""
        built, (label, test) = self._built, candidate
        if reason := built.validate(worker, test):
            raise IllegalInput(f"The validator rejects {label}: {reason}")
        if not built.reference or (test.answer and self._force):
            return candidate
        target = worker.file("expected") if test.answer else built.session.new_path()
        try:
            ours = built.answer(worker, test, target, built.problem.limits.tool_time)
        except JudgeError as error:
            raise JudgeError(f"There is no answer for {label}. {error}") from None
        if not test.answer:
            return Candidate(label, ours)
        check = built.check(worker, ours, test.answer)
        if check.verdict is Verdict.JE:
            raise JudgeError(f"The answer for {label} can't be checked: {check.detail}")
        if check.verdict.failed:
            reference = f"the reference {built.reference.name}"
            raise Disagreement(f"The answer given for {label} disagrees with {reference}", check)
        return candidate

    def try_solution(self, worker: Worker, candidate: Candidate, name: str) -> CaseResult:
        result = self.solutions[name].run(worker, candidate.test, warm=True)
        if result.verdict is Verdict.JE:
            raise JudgeError(f"{name} can't be judged on {candidate.label}: {result.detail}")
        if self.trusts(name) and result.verdict in (Verdict.WA, Verdict.PE) and not self._force:
            difference = result.evidence.difference if result.evidence else None
            what = f"{name} is stated AC, and gives another answer for {candidate.label}"
            raise Disagreement(what, Check(result.verdict, result.detail, difference))
        return replace(result, evidence=None)
