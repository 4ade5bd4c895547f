"""What a class is judged by, in a form that means the same here and on a cluster."""

import hashlib
from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import NamedTuple

from judge import __version__
from judge.engine.pool import Worker
from judge.files.text import fingerprint
from judge.judging.problem import BuiltProblem
from judge.judging.solution import judge_solution
from judge.languages.sources import read_program
from judge.model.errors import Cancelled, CompileError, JudgeError, UsageError
from judge.model.problem import Limits, Problem, TestCase, Tool
from judge.model.program import Program
from judge.model.results import Submission
from judge.model.verdict import Verdict
from judge.model.words import shortened
from judge.sandbox.client import IsolationUnavailable

Job = tuple[int, Program]  # with the number of its row
_MAX_MESSAGE_LENGTH = 4000


class Assignment(NamedTuple):
    problem: Problem  # its tools hold their sources, and a test file's path is only its hash
    files: dict[str, Path]  # the test files here, by their hashes

    @property
    def key(self) -> str:
        problem = self.problem
        tools = (problem.checker, problem.interactor)
        keys = [t and t.program and (program_key(t.program), t.convention) for t in tools]
        return _digest(__version__, replace(problem, checker=None, interactor=None), keys)


def describe_assignment(built: BuiltProblem, tests: Sequence[TestCase]) -> Assignment:
    """Keeps of a problem only what a verdict on these tests depends on."""
    problem, files = built.problem, {}

    def hashed(path: Path) -> Path:
        files[digest := fingerprint(path, binary=True)] = path
        return Path(digest)

    def with_sources(tool: Tool | None) -> Tool | None:
        return tool and tool._replace(program=read_program(tool.path, built.session.languages))

    portable = Problem(
        id="",
        tests=tuple(
            replace(test, input=hashed(test.input), answer=test.answer and hashed(test.answer))
            for test in tests
        ),
        limits=built.rules.limits,
        comparison=problem.comparison,
        checker=with_sources(problem.checker),
        interactor=with_sources(problem.interactor),
        binary=problem.binary,
    )
    return Assignment(portable, files)


def program_key(program: Program) -> str:
    files = sorted((name, hashlib.sha256(data).digest()) for name, data in program.files.items())
    flags = (program.sanitize, program.isolate)
    return _digest(program.name, astuple(program.language), files, program.sources, flags)


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]


class Grader(NamedTuple):
    built: BuiltProblem
    tests: Sequence[TestCase]

    def prepare(self, isolate: bool) -> None:
        """Builds the problem's programs, and checks that this machine can isolate if it has to."""
        self.built.prepare("rules")
        try:
            if isolate:
                self.built.session.pool.worker.require_isolation()
        except IsolationUnavailable as error:
            raise UsageError(f"{error} If you trust every submission, use --no-isolate.") from None

    def judge(self, worker: Worker, job: Job) -> Submission:
        try:
            result = judge_solution(worker, self.built.build(job[1], worker), self.tests)
        except Cancelled:
            raise
        except Exception as error:  # one submission never stops the rest
            result = not_judged(error, job[1].language.name)
        return replace(result, detail=shortened(result.detail, _MAX_MESSAGE_LENGTH))


def not_judged(error: BaseException, language: str = "") -> Submission:
    """The result of a submission that an error kept from being built or run."""
    expected = isinstance(error, CompileError | JudgeError | UsageError)
    detail = str(error) if expected else f"Judging failed: {error!r}"
    return Submission("", "", Verdict.of_error(error), Limits(), detail=detail, language=language)
