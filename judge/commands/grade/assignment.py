"""What the class is judged by, named by content so that it means the same on any machine."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from judge import __version__
from judge.judging.session import Session
from judge.languages.sources import read_program
from judge.model.problem import Comparison, Limits, Problem, TestCase, Tool
from judge.model.program import Program


@dataclass(frozen=True)
class ToolSource:
    program: Program
    convention: str


@dataclass(frozen=True)
class Assignment:
    tests: tuple[TestCase, ...]  # each file's path is only the hash of its content
    limits: Limits
    comparison: Comparison
    checker: ToolSource | None
    interactor: ToolSource | None
    binary: bool
    isolate: bool

    @property
    def key(self) -> str:
        tools = [
            tool and (program_key(tool.program), tool.convention)
            for tool in (self.checker, self.interactor)
        ]
        return _digest(__version__, replace(self, checker=None, interactor=None), tools)


def describe_assignment(
    session: Session, problem: Problem, tests: Sequence[TestCase], limits: Limits
) -> tuple[Assignment, Mapping[str, Path]]:
    """The assignment, and its test files by their hashes."""
    files: dict[str, Path] = {}

    def hashed(path: Path) -> Path:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        files[digest] = path
        return Path(digest)

    def source(tool: Tool | None) -> ToolSource | None:
        if tool is None:
            return None
        return ToolSource(read_program(tool.path, session.languages), tool.convention)

    assignment = Assignment(
        tests=tuple(
            replace(test, input=hashed(test.input), answer=test.answer and hashed(test.answer))
            for test in tests
        ),
        limits=limits,
        comparison=problem.comparison,
        checker=source(problem.checker),
        interactor=source(problem.interactor),
        binary=problem.binary,
        isolate=session.options.isolate,
    )
    return assignment, files


def program_key(program: Program) -> str:
    files = sorted((name, hashlib.sha256(data).digest()) for name, data in program.files.items())
    return _digest(
        program.name, astuple(program.language), files, program.sources, program.sanitize
    )


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]
