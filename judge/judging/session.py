"""What a workflow works with: the workspace, the languages, the jobs and the build cache."""

import contextlib
import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from judge.engine.build import Builder
from judge.engine.case import Rules
from judge.engine.pool import Pool, Worker
from judge.formats.workspace import PARTS, bundled, find_workspace
from judge.judging.options import Options
from judge.languages import config
from judge.languages.sources import read_program
from judge.languages.table import Languages
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.events import Listener, Progress, ignore
from judge.model.problem import Problem, Tool
from judge.model.program import Executable, Isolation, Program

if TYPE_CHECKING:
    from judge.engine.tools import BuiltTool

_SANITIZED_TIME, _SANITIZED_MEMORY, _SANITIZER_MIB = 3, 2, 64


class Session:
    """Use it in a `with`: leaving ends its processes and removes its files."""

    def __init__(self, options: Options, listen: Listener = ignore) -> None:
        self.options, self.listen = options, listen
        self.workspace = find_workspace(options.root)
        files = (config.user_config(), self.workspace.root / config.WORKSPACE_CONFIG)
        self.languages = Languages(config.read_languages(files))
        self.pool = Pool(options.jobs)
        self._cleanup = contextlib.ExitStack()
        self._folders = 0

    def __enter__(self) -> Self:
        self._cleanup.callback(self.pool.close)
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def warm_up(self) -> None:
        """Has the first supervisor start while the problem is being read."""
        self.pool.worker.sandbox()

    def temporary(self) -> Path:
        """A new empty folder, which is removed even if the judge is killed."""
        self._folders += 1
        folder = self._keeper.file(f"folder-{self._folders}")
        folder.mkdir()
        return folder

    @cached_property
    def _keeper(self) -> Worker:
        # It runs nothing, so no program can make it die and take the folders with it.
        keeper = Worker()
        self._cleanup.callback(keeper.close)
        return keeper

    @cached_property
    def cache_folder(self) -> Path:
        """The user's cache or, where that is read-only, one for this command alone."""
        folder = config.cache_folder()
        existing = next(path for path in (folder, *folder.parents) if os.path.exists(path))
        usable = existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)
        return folder if usable else self.temporary()

    @cached_property
    def builder(self) -> Builder:
        return Builder(self.cache_folder)

    def is_program(self, path: Path) -> bool:
        return path.is_file() and self.languages.of(path) is not None

    def read_solution(self, path: Path) -> Program:
        """A solution to be judged, as --language, --python, --sanitize and --isolate ask."""
        options = self.options
        language = self.languages.named(options.language) if options.language else None
        program = read_program(path, self.languages, language, untrusted=options.isolate)
        return replace(self.with_chosen_python(program), sanitize=options.sanitize)

    def with_chosen_python(self, program: Program) -> Program:
        if self.options.python and program.language.family == "python":
            return replace(program, language=self.languages.python(self.options.python))
        return program

    def build_solution(
        self, program: Program, problem: Problem, worker: Worker | None = None
    ) -> Executable:
        """With `worker`, it may be called from a job, and is then silent."""
        isolation = self.isolation(problem) if self.options.isolate else None
        return self._build(program, isolation, worker)

    def _build(
        self, program: Program, isolation: Isolation | None = None, worker: Worker | None = None
    ) -> Executable:
        def announce() -> None:
            if worker is None:
                self.listen(Progress(f"Compiling {program.name}"))

        return self.builder.build(worker or self.pool.worker, program, isolation, announce)

    def isolation(self, problem: Problem) -> Isolation:
        """Hides the answers, even where they lie among a language's own files."""
        folders = {root / part for root in (self.workspace.root, bundled().root) for part in PARTS}
        folders |= {test.answer.parent for test in problem.tests if test.answer}
        folders |= {test.input.parent for test in problem.tests}
        return Isolation(hidden=tuple(sorted({os.path.realpath(folder) for folder in folders})))

    def build_trusted(self, path: Path, role: str) -> Executable:
        """A program of the problem's own. If it doesn't compile, that is the problem's fault."""
        if not path.exists():
            raise UsageError(f"The {role} {path} is not there.")
        try:
            return self._build(read_program(path, self.languages))
        except CompileError as error:
            raise JudgeError(f"The {role} {path.name} doesn't compile:\n{error}") from None

    def build_tool(self, tool: Tool, role: str, problem: Problem) -> "BuiltTool":
        from judge.engine.tools import BuiltTool

        executable = self.build_trusted(tool.path, role)
        make = BuiltTool if role == "generator" else BuiltTool.of
        return make(executable, tool.convention, problem.limits.tool_time)

    def rules(self, problem: Problem) -> Rules:
        """Builds the checker and the interactor, and derives the time limit if it has to."""
        if problem.unsupported:
            raise UsageError(problem.unsupported)
        checker, interactor = problem.checker, problem.interactor
        rules = Rules(
            limits=problem.limits,
            comparison=problem.comparison,
            checker=self.build_tool(checker, "checker", problem) if checker else None,
            interactor=self.build_tool(interactor, "interactor", problem) if interactor else None,
            binary=problem.binary,
        )
        if problem.derived_limit:
            from judge.judging.time_limit import derive_time_limit

            seconds = derive_time_limit(self, problem, rules)
            rules = replace(rules, limits=replace(rules.limits, time=seconds))
        return rules


def rules_for(executable: Executable, rules: Rules) -> Rules:
    """Sanitizers cost time and memory, which is not the solution's fault."""
    if not executable.sanitized:
        return rules
    limits = rules.limits
    memory = limits.memory * _SANITIZED_MEMORY + _SANITIZER_MIB
    return replace(rules, limits=replace(limits, time=limits.time * _SANITIZED_TIME, memory=memory))
