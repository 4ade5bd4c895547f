"""Checks an input before it is stored as a test: validates it, answers it and tries solutions."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.engine.worker import Worker
from judge.files import text
from judge.files.text import is_blank
from judge.judging.options import Options
from judge.judging.problem import BuiltProblem
from judge.judging.solution import BuiltSolution
from judge.model.errors import JudgeError, UsageError
from judge.model.problem import TestCase
from judge.model.results import CaseResult, Check
from judge.model.translation import translate
from judge.model.verdict import ACCEPTED, Verdict
from judge.model.words import join_sentences


class IllegalInput(UsageError):
    """The validator rejects an input."""


class Disagreement(Exception):
    """Two answers that should be the same are not."""

    def __init__(self, message: str, check: Check) -> None:
        super().__init__(message)
        self.difference = check.difference


class Candidate(NamedTuple):
    """A test that is not stored yet. Its files are clean, and it has the name that it wants."""

    label: str  # Messages call the candidate by this name. A command's only input needs none.
    test: TestCase

    def labelled(self, *sentences: str) -> str:
        """Return a message about the candidate, which starts with its label if it has one."""
        message = join_sentences(*sentences)
        if not self.label:
            return message
        return translate("Test '{name}': {message}", name=self.label, message=message)


def make_candidate(
    built: BuiltProblem,
    input_file: Path,
    answer_file: Path | None,
    *,
    label: str,
    name: str,
    group: str | None = None,
) -> Candidate:
    """Make a candidate of these files, or of clean copies if they need cleaning."""

    def clean(path: Path) -> Path:
        return text.cleaned(path, built.session.new_path(), built.problem.binary)

    clean_input = clean(input_file)
    clean_answer = clean(answer_file) if answer_file else None
    return Candidate(label, built.problem.new_test(clean_input, clean_answer, name, group or ""))


class CandidateChecker:
    """Runs the problem's programs and solutions on any number of candidates.

    With `force`, an answer is accepted even if it is empty or a solution disagrees with it.
    """

    def __init__(self, built: BuiltProblem, force: bool, with_solutions: bool = True) -> None:
        built.prepare("criteria", "validators", "reference")
        self._built = built
        self._force = force
        self.notes: list[str] = []
        if not built.validators and built.problem.id:
            self.notes.append(translate("There is no validator, so nothing checks the input."))
        self.solutions: dict[str, BuiltSolution] = {}
        names = built.problem.solutions if with_solutions else ()
        for name, solution in built.build_listed(names, Options()).items():
            if isinstance(solution.error, JudgeError):
                self.notes.append(
                    translate("{name} was not tried: {error}", name=name, error=solution.error)
                )
            elif solution.error:
                self.notes.append(
                    translate("{name} was not tried, as it doesn't compile.", name=name)
                )
            else:
                self.solutions[name] = solution

    def is_trusted(self, solution: str) -> bool:
        """Return whether the named solution is the reference, or is stated to be accepted."""
        problem = self._built.problem
        return problem.expectations.get(solution) == ACCEPTED or solution == problem.reference

    def validate_and_answer(self, worker: Worker, candidate: Candidate) -> Candidate:
        """Validate a candidate, and return it with an answer if the reference can give one.

        If the candidate has an answer already, the reference must agree with it.
        """
        if reason := self._built.validate(worker, candidate.test):
            message = translate("The validator rejects the input: {reason}", reason=reason)
            raise IllegalInput(candidate.labelled(message, _invisible_character_hint(candidate)))
        reference = self._built.reference
        if not reference:
            return candidate
        if candidate.test.answer:
            if not self._force:
                self._require_agreement(worker, reference, candidate)
            return candidate
        test = self._run_reference(worker, candidate, self._built.session.new_path())
        answered = Candidate(candidate.label, test)
        if self._built.unproven_reference_note:
            self._add_note(self._built.unproven_reference_note)
        if test.answer and is_blank(test.answer) and not self._force:
            self._report_empty_answer(reference, answered)
        return answered

    def try_solution(self, worker: Worker, candidate: Candidate, name: str) -> CaseResult:
        """Judge a solution on a candidate. Raise Disagreement if a trusted one answers wrongly."""
        result = self.solutions[name].run(worker, candidate.test, warm=True)
        if result.verdict is Verdict.JE:
            message = translate(
                "{name} can't be judged on the input: {detail}", name=name, detail=result.detail
            )
            raise JudgeError(candidate.labelled(message))
        if self.is_trusted(name) and result.verdict in (Verdict.WA, Verdict.PE) and not self._force:
            difference = result.evidence.difference if result.evidence else None
            message = translate(
                "{name} is stated AC, and gives another answer: {detail}",
                name=name,
                detail=result.detail,
            )
            check = Check(result.verdict, result.detail, difference)
            raise Disagreement(candidate.labelled(message), check)
        return replace(result, evidence=None)

    def _run_reference(self, worker: Worker, candidate: Candidate, target: Path) -> TestCase:
        """Write the reference's answer to `target`, and return the test with that answer."""
        seconds = self._built.problem.limits.tool_time
        try:
            return self._built.answer(worker, candidate.test, target, seconds)
        except JudgeError as error:
            hint = _invisible_character_hint(candidate)
            message = translate("There is no answer for the input.")
            raise JudgeError(candidate.labelled(message, hint, str(error))) from None

    def _require_agreement(
        self, worker: Worker, reference: BuiltSolution, candidate: Candidate
    ) -> None:
        """Raise Disagreement if the candidate's answer is wrong, going by the reference's."""
        test = candidate.test
        assert test.answer
        with_reference_answer = self._run_reference(worker, candidate, worker.file("expected"))
        check = self._built.check(worker, with_reference_answer, test.answer)
        if check.verdict is Verdict.JE:
            message = translate("The answer can't be checked: {detail}", detail=check.detail)
            raise JudgeError(candidate.labelled(message))
        if check.verdict.failed:
            message = translate(
                "The given answer disagrees with the reference {name}: {detail}",
                name=reference.program.name,
                detail=check.detail,
            )
            raise Disagreement(candidate.labelled(message), check)

    def _report_empty_answer(self, reference: BuiltSolution, candidate: Candidate) -> None:
        """Warn of an empty answer, as it would accept a solution that prints nothing.

        If the reference seems to have written to a file instead, raise UsageError.
        """
        from judge.judging.diagnosis.failure import Failure
        from judge.judging.diagnosis.file_hints import freopen

        name = reference.program.name
        if hint := freopen(Failure(reference.program, reference.submission(), candidate.test)):
            message = translate("The reference {name} printed nothing.", name=name)
            raise UsageError(candidate.labelled(message, hint.message or ""))
        self._add_note(
            translate("The reference {name} printed nothing, so an answer is empty.", name=name)
        )

    def _add_note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)


def _invisible_character_hint(candidate: Candidate) -> str:
    """Return a sentence to add to an error if the input has an invisible character, or else ""."""
    character = text.first_invisible(candidate.test.input)
    return (
        translate("The input has an invisible character: {character}.", character=character)
        if character
        else ""
    )
