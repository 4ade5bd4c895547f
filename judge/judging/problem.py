"""Runs a problem's own programs, which generate, validate, answer and check tests."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge import system
from judge.engine.case import OUTPUT_FILE_NAME, check_output
from judge.engine.worker import Worker
from judge.files import text
from judge.judging.problem_builder import ProblemBuilder
from judge.model.errors import JudgeError
from judge.model.problem import TestCase
from judge.model.results import CaseResult, Check
from judge.model.translation import translate
from judge.model.verdict import Verdict

_REFERENCE_MEMORY_MIB = 2048


class ReferenceFailed(JudgeError):
    """The reference solution crashed or went over a limit, so an input has no answer."""

    def __init__(self, name: str, result: CaseResult) -> None:
        super().__init__(
            translate(
                "The reference {name} got {verdict}: {detail}",
                name=name,
                verdict=result.verdict,
                detail=result.detail,
            )
        )
        self.verdict = result.verdict


class IllegalGenerated(JudgeError):
    """The validator rejects an input that the generator made."""


class BuiltProblem(ProblemBuilder):
    """A problem whose own programs can be run. Each is built when it is first needed."""

    def generate(
        self,
        worker: Worker,
        seed: int,
        size: int | None,
        target: Path,
        groups: Sequence[str],
        warm: bool = False,
    ) -> Path:
        """Run the generator, write its cleaned input to `target`, and return `target`.

        The input is validated as in `require_legal`. `warm` allows a warm fork, which is faster.
        Don't use it for an input that will be stored as the generator's output.
        """
        from judge.engine import tools

        generator = self.generator if warm else self.generator.fresh()
        generator = generator._replace(prints_binary=self.problem.binary)
        tools.generate(worker, generator, seed, size, target)
        clean_input = text.cleaned(target, worker.file("clean"), self.problem.binary)
        if clean_input != target:
            system.when_free(lambda: clean_input.replace(target))
        self.require_legal(worker, target, seed, size, groups)
        return target

    def require_legal(
        self, worker: Worker, path: Path, seed: int, size: int | None, groups: Sequence[str]
    ) -> None:
        """Raise IllegalGenerated unless a generated input is legal in one of the `groups`.

        The group "" stands for the tests outside all groups. With no groups, nothing is checked.
        """
        reasons = []
        for group in groups:
            reason = self.validate(worker, self.problem.new_test(path, group=group))
            if not reason:
                return
            reasons.append(reason)
        if reasons:
            raise IllegalGenerated(
                translate(
                    "The generator's input for seed {seed}, size {size} is illegal: {reason}",
                    seed=seed,
                    size=size,
                    reason=reasons[0],
                )
            )

    def validate(self, worker: Worker, test: TestCase) -> str | None:
        """Return why the test's input is illegal, or None if it is legal."""
        if not self.validators:
            return None
        from judge.engine import tools

        clean_input = text.cleaned(test.input, worker.file("input"), self.problem.binary)
        arguments_by_validator = dict(test.overrides.validator_args)
        default_arguments = arguments_by_validator.get("", ())
        for path, validator in self.validators.items():
            arguments = arguments_by_validator.get(path.stem) or default_arguments
            reason = tools.validation_error(worker, validator, clean_input, arguments, test.group)
            if reason:
                return reason
        return None

    def answer(
        self, worker: Worker, test: TestCase, target: Path, seconds: float, warm: bool = False
    ) -> TestCase:
        """Write the reference's answer to `target`, and return the test with that answer.

        Without a reference, the test is returned as it is. The reference may run for `seconds`,
        or for the time limit if that is longer. `warm` allows a warm fork, which is faster. Don't
        use it for an answer that will be stored or shown.
        """
        if not self.reference:
            return test
        limits = self.criteria.limits
        relaxed = self.criteria.with_limits(
            time=max(limits.time, seconds), memory=max(limits.memory, _REFERENCE_MEMORY_MIB)
        )
        # --input-file and --output-file describe the solution. The reference may use the streams.
        relaxed = relaxed._replace(files=relaxed.files._replace(optional=True))
        result = self.reference._replace(criteria=relaxed).run(worker, test, warm, checked=False)
        if result.verdict is not Verdict.AC:
            raise ReferenceFailed(self.reference.program.name, result)
        system.when_free(lambda: worker.file(OUTPUT_FILE_NAME).replace(target))
        return replace(test, answer=target)

    def check(self, worker: Worker, test: TestCase, output: Path) -> Check:
        """Check an output against the test's answer. The test's input must be clean already."""
        check, _ = check_output(worker, self.criteria, test, test.input, output)
        return check
