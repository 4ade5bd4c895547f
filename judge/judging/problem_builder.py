"""Builds a problem's own programs, and the solutions that are judged on it."""

import copy
import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from judge.engine.criteria import Criteria
from judge.engine.worker import Worker
from judge.formats.workspace import PARTS, bundled
from judge.judging.options import Options
from judge.judging.resolve.locate import listed_solution
from judge.judging.resolve.programs import (
    read_own_solution,
    read_solution,
    read_tool,
    require_usable,
)
from judge.judging.session import Session
from judge.judging.solution import BuiltSolution
from judge.languages.c_flags import with_standard
from judge.languages.table import SCRIPTED
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.problem import Problem, Tool
from judge.model.program import Isolation, Program
from judge.model.translation import translate

# Many problems have no programs of their own, so what runs those is imported where it is used.
if TYPE_CHECKING:
    from judge.engine.tools import BuiltTool

# Sanitizers cost time and memory. That is not the solution's fault, so its limits are raised.
_SANITIZER_TIME_FACTOR = 3
_SANITIZER_MEMORY_FACTOR = 2
_SANITIZER_EXTRA_MIB = 64


class ProblemBuilder:
    """A problem whose own programs are each built when they are first needed.

    A given `reference` takes the place of the problem's reference solution. `private` lists more
    paths that an isolated solution must not see.
    """

    def __init__(
        self,
        session: Session,
        problem: Problem,
        reference: Path | None = None,
        private: Iterable[Path] = (),
    ) -> None:
        if problem.why_unsupported:
            raise UsageError(problem.why_unsupported)
        self.session = session
        self.problem = problem
        self.notes: list[str] = []  # These say which programs were left out, and why.
        # This is said of stored answers, if the reference may be the solution that they are for.
        self.unproven_reference_note = ""
        self._given_reference = reference
        self._private_paths = private

    def prepare(self, *parts: Literal["criteria", "generator", "validators", "reference"]) -> None:
        """Build these parts now. A job can use only the parts that were built before it started."""
        for part in parts:
            getattr(self, part)  # Each part is a cached property, so reading it builds it.

    @cached_property
    def criteria(self) -> Criteria:
        """The limits, the checker and the interactor.

        If the problem states no time limit, its accepted solutions are timed to derive one.
        """
        problem = self.problem
        criteria = Criteria(
            limits=problem.limits,
            comparison=problem.comparison,
            checker=problem.checker and self._build_guarded(problem.checker, "checker"),
            interactor=problem.interactor and self._build_guarded(problem.interactor, "interactor"),
            binary=problem.binary,
            files=problem.files,
            stated_limits=problem.limits,
        )
        if not problem.derived_limit:
            return criteria
        from judge.judging.time_limit import derive_time_limit, without_time_limit

        unlimited = ProblemBuilder(self.session, without_time_limit(problem))
        return criteria.with_limits(time=derive_time_limit(self.session, problem, unlimited.build))

    @cached_property
    def generator(self) -> "BuiltTool":
        """The program that prints random inputs. The problem must have one."""
        assert self.problem.generator
        return self.build_tool(Tool(self.problem.generator), "generator")

    @cached_property
    def validators(self) -> dict[Path, "BuiltTool"]:
        """The programs that decide whether an input is legal, by the paths of their sources."""
        validators = {}
        for tool in self.problem.validators:
            try:
                validators[tool.path] = self._build_validator(tool)
            except (UsageError, JudgeError) as error:
                note = translate(
                    "The validator {name} is left out: {error}", name=tool.path.name, error=error
                )
                self._leave_out_or_raise(note, error)
        return validators

    @cached_property
    def reference(self) -> BuiltSolution | None:
        """The solution that gives the answers, if there is one. An interactive problem has none."""
        problem = self.problem
        path = self._given_reference
        if not path and problem.reference:
            path = listed_solution(problem, problem.reference, "reference")
        if not path or problem.interactor:
            return None
        program = with_standard(read_solution(self.session, path, Options()), problem.std)
        tool = self.build_tool(Tool(path, program=program), "reference")
        return BuiltSolution(problem.id, program, self.criteria, tool.executable)

    def with_reference(self, solution: BuiltSolution) -> Self:
        """Return a copy of the problem in which this solution gives the answers."""
        other = copy.copy(self)
        other.reference = solution
        return other

    def build(self, program: Program, worker: Worker | None = None) -> BuiltSolution:
        """Build a solution. A CompileError or JudgeError is kept in the result, and not raised."""
        problem = self.problem
        isolation = self._isolation if program.isolate else None
        program = with_standard(program, problem.std)
        try:
            executable = self.session.build(program, isolation, worker)
            criteria = self.criteria
        except (CompileError, JudgeError) as error:
            return BuiltSolution(
                problem.id, program, Criteria(problem.limits), error, problem.scoring
            )
        if executable.is_sanitized:
            criteria = criteria.with_limits(
                time=criteria.limits.time * _SANITIZER_TIME_FACTOR,
                memory=criteria.limits.memory * _SANITIZER_MEMORY_FACTOR + _SANITIZER_EXTRA_MIB,
            )
        return BuiltSolution(problem.id, program, criteria, executable, problem.scoring)

    def build_listed(self, names: Iterable[str], options: Options) -> dict[str, BuiltSolution]:
        """Build the problem's own solutions that have these names, and return them by name."""
        programs = []
        for name in names:
            try:
                path = listed_solution(self.problem, name, "expect")
                program = read_own_solution(self.session, self.problem, path, options)
                programs.append(program._replace(name=name))
            except UsageError as error:
                self._leave_out_or_raise(_left_out_note(name, error), error)
        self.prepare("criteria")

        def build_in_job(worker: Worker, program: Program) -> BuiltSolution:
            return self.build(program, worker)

        solutions = {}
        for solution in self.session.map(translate("Building"), build_in_job, programs):
            if self.problem.optional_programs and isinstance(solution.error, JudgeError):
                note = _left_out_note(solution.program.name, solution.error)
                self._leave_out_or_raise(note, solution.error)
            else:
                solutions[solution.program.name] = solution
        return solutions

    def build_tool(self, tool: Tool, role: str) -> "BuiltTool":
        """Build one of the problem's own programs. An error message starts with its `role`.

        A compile error is the problem's fault, so it is raised as a JudgeError.
        """
        from judge.checkers.conventions import CONVENTIONS
        from judge.engine.tools import BuiltTool

        if not tool.program and not tool.path.exists():
            from judge.judging.tool_errors import missing_tool_error

            raise missing_tool_error(role, tool.path)
        try:
            executable = self.session.build(read_tool(self.session, tool))
        except CompileError as error:
            from judge.judging.tool_errors import tool_compile_error

            raise tool_compile_error(role, tool.path.name, error) from None
        return BuiltTool(executable, CONVENTIONS[tool.convention], self.problem.limits.tool_time)

    def _build_guarded(self, tool: Tool, role: str) -> "BuiltTool":
        """Build a tool whose exit code is a verdict, so that a crash can't be taken for one."""
        return self.build_tool(tool, role).with_crash_guard()

    def _build_validator(self, tool: Tool) -> "BuiltTool":
        if self.problem.why_unusable:
            program = read_tool(self.session, tool)
            require_usable(self.problem, program)
            tool = tool._replace(program=program)
        validator = self._build_guarded(tool, "validator")
        if not (validator.convention.among_own_files and tool.path.is_dir()):
            return validator
        # A `build` script may add files that the validator needs. Those are only in the cache.
        has_build_script = validator.executable.language is SCRIPTED
        folder = Path(validator.executable.folder) if has_build_script else tool.path
        return validator._replace(own_folder=folder)

    def _leave_out_or_raise(self, note: str, error: Exception) -> None:
        """Note that a program is left out or, if the problem needs all of them, raise `error`."""
        if not self.problem.optional_programs:
            raise error
        self.notes.append(note)

    @cached_property
    def _isolation(self) -> Isolation:
        """The folders to hide from an isolated solution.

        They are listed because they may lie inside a folder that the solution's language needs.
        """
        hidden = set(self._private_paths)
        for root in (self.session.workspace.root, bundled().root):
            hidden.update(root / part for part in PARTS)
        for test in self.problem.tests:
            hidden.update(path.parent for path in (test.input, test.answer) if path)
        return Isolation(hidden=tuple(sorted({os.path.realpath(path) for path in hidden})))


def _left_out_note(name: str, error: Exception) -> str:
    return translate("{name} is left out: {error}", name=name, error=error)
