"""Builds a Program into an Executable, through the cache."""

import hashlib
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from judge.engine import cache
from judge.engine.dependencies import SEARCH_PATHS, configured_files, files_in_rules
from judge.engine.header import HeaderPlan, header_for
from judge.engine.in_place import shadows_a_module, write_files
from judge.engine.launch import utility_command
from judge.engine.pool import Worker
from judge.engine.toolchain import find_tool, require_interpreter
from judge.engine.verdict import describe_stop
from judge.languages import c_flags, java, messages, projects
from judge.languages.commands import fill, toolchain_paths
from judge.languages.sources import program_from_text
from judge.languages.table import is_plain_python
from judge.model.errors import CompileError, JudgeError, describe_error
from judge.model.execution import Command
from judge.model.problem import MIB
from judge.model.program import Executable, Isolation, Language, Program
from judge.model.words import decoded

_LAYOUT = 2  # part of every key; raise it when the contents of an entry change
_OUT, _DEPFILE = ".out", ".out/depends"
_BUILD_FOLDER_BYTES = 1024 * MIB
_SANITIZER_ENV = {
    # Contest programs leave their memory to the system, and that is no fault.
    "ASAN_OPTIONS": "detect_leaks=0:quarantine_size_mb=32:print_legend=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
_C_SOURCES = (".c", ".cc", ".cpp", ".cxx")


class Builder:
    def __init__(self, cache_folder: Path) -> None:
        self._builds = cache_folder.resolve() / "builds"
        self._tools: dict[str, str] = {}
        self.headers = HeaderPlan()

    def build(
        self,
        worker: Worker,
        program: Program,
        isolation: Isolation | None = None,
        on_compile: Callable[[], None] = lambda: None,
    ) -> Executable:
        """Builds a program. Raises CompileError if its source is at fault, and else JudgeError."""
        language = program.language
        if not (tool := self._tool(worker, language)):
            require_interpreter(program.files[program.main])
        elif isolation:
            # A C compiler goes by the name that it is called with. For Python, the real path
            # leaves out the virtual environment, which holds the judge.
            tool = tool if language.family == "c" else os.path.realpath(tool)
            readable = (*isolation.readable, *toolchain_paths(tool), tool, *language.paths)
            isolation = isolation._replace(readable=readable)
        in_place = language.interpreted and program.runs_in_place and not isolation
        work: Path | None = None
        facts: dict[str, str] = {}
        if language.build or not in_place:
            try:
                work, facts = self._entry(worker, program, tool, isolation, on_compile)
            except CompileError:
                self._check_toolchain(worker, program, tool, isolation)
                raise
        source = str(program.origin if in_place or not work else work / program.main)
        values = _values(program, tool) | facts | {"source": source, "out": f"{work}/{_OUT}"}
        if isolation:
            isolation = isolation._replace(readable=(*isolation.readable, str(work)))
        own_python = tool == sys.executable and is_plain_python(language) and not isolation
        sanitized = program.sanitize and bool(language.sanitize_flags)
        return Executable(
            name=program.name,
            language=language,
            argv=fill(language.run, values),
            env={**language.env, **(_SANITIZER_ENV if sanitized else {})},
            source=source,
            folder=str(work or ""),
            isolation=isolation,
            forkable=own_python and not shadows_a_module(source),
            sanitized=sanitized,
            warnings=tuple(facts.get("warnings", "").splitlines()),
            in_place=program if in_place else None,
        )

    def _tool(self, worker: Worker, language: Language) -> str:
        if language.tool not in self._tools:
            self._tools[language.tool] = find_tool(worker, language)
        return self._tools[language.tool]

    def _check_toolchain(
        self, worker: Worker, program: Program, tool: str, isolation: Isolation | None
    ) -> None:
        """Raises JudgeError if even an empty program fails to compile."""
        language = program.language
        if language.empty_program or language.interpreted:
            try:
                self._entry(worker, empty_program(language, program), tool, isolation)
            except CompileError as error:
                raise JudgeError(
                    f"'{language.tool}' can't compile even an empty program; check its"
                    f" installation and the configured flags.\n{error}"
                ) from None

    def _entry(
        self,
        worker: Worker,
        program: Program,
        tool: str,
        isolation: Isolation | None,
        on_compile: Callable[[], None] = lambda: None,
    ) -> tuple[Path, dict[str, str]]:
        entry = cache.Entry(self._builds, _key(program, tool, isolated=isolation is not None))
        if (facts := entry.facts()) is not None:
            return entry.work, facts
        if not program.language.interpreted:
            on_compile()
        try:
            with entry.locked(worker.raise_if_cancelled):
                if (facts := entry.facts()) is None:  # unless another judge has just built it
                    entry.clear()
                    (entry.work / _OUT).mkdir(parents=True)
                    write_files(program, entry.work)
                    began_ns = entry.work.stat().st_ctime_ns  # by the clock that files go by
                    facts = self._compile(worker, program, tool, isolation, entry.work)
                    outside = _outside_files(worker, program, tool, isolation, entry.work)
                    entry.commit(facts, outside, began_ns)
        except OSError as error:
            cause = describe_error(error)
            raise JudgeError(f"The build cache can't be written: {cause}.") from None
        cache.prune(self._builds)
        return entry.work, facts

    def _compile(
        self, worker: Worker, program: Program, tool: str, isolation: Isolation | None, work: Path
    ) -> dict[str, str]:
        language = program.language
        if not language.build:
            return {}
        headers = self._precompiled_headers(worker, program, tool)
        log = worker.file("compiler")
        command = _compiler_command(language.build, program, tool, isolation, work, log, headers)
        execution = worker.run(command, isolated=isolation is not None)
        if execution.fault:
            raise JudgeError(f"The compiler can't be run: {execution.fault}.")
        if execution.stop or execution.exit_code:
            with log.open("rb") as printed:
                message = decoded(printed.read(1 << 14) + execution.stderr).strip()
            if execution.disk_full:
                raise JudgeError(f"The disk is full, so {program.name} can't be compiled.")
            if execution.exit_code == -signal.SIGKILL and not execution.stop:
                raise JudgeError("The compiler was killed. Is the machine out of memory?")
            if execution.stop or not message:
                message = f"The compiler {describe_stop(execution, command)}.\n{message}".strip()
            raise CompileError(projects.explained(message, program.project))
        facts = {"warnings": "\n".join(messages.warnings_in(decoded(execution.stderr), program))}
        if "{main_class}" in language.run:
            facts["main_class"] = java.main_class(work / _OUT, Path(program.main).stem)
        return facts

    def _precompiled_headers(self, worker: Worker, program: Program, tool: str) -> list[str]:
        """A folder where GCC finds bits/stdc++.h ready made, if there is one or it is worth it."""
        if not (header := header_for(program)):
            return []
        entry = cache.Entry(self._builds, _key(header, tool, isolated=False))
        if entry.facts() is not None:
            return [str(entry.work)]
        return self.precompile(worker, header) if self.headers.is_due(header, entry) else []

    def precompile(self, worker: Worker, header: Program) -> list[str]:
        try:
            return [str(self._entry(worker, header, self._tool(worker, header.language), None)[0])]
        except (CompileError, JudgeError):  # it only saves time
            return []


def empty_program(language: Language, like: Program | None = None) -> Program:
    """A program that does nothing, to be built with the same flags as `like`."""
    empty = program_from_text("empty", language.empty_program, language)
    if not like:
        return empty
    return empty._replace(sanitize=like.sanitize, isolate=like.isolate, std=like.std)


def _values(
    program: Program, tool: str, more_flags: list[str] | None = None
) -> dict[str, str | list[str]]:
    """What a language's placeholders stand for while it builds."""
    language = program.language
    flags = [*language.flags, *(language.sanitize_flags if program.sanitize else ())]
    if language.family == "c":
        flags = c_flags.completed(flags, program)
    return {
        "tool": tool,
        "bin": os.path.dirname(os.path.realpath(tool)),
        "flags": [*flags, *(more_flags or ())],
        "source": _not_an_option(program.main),
        "sources": [_not_an_option(name) for name in program.sources],
        "out": _OUT,
        "depfile": _DEPFILE,
    }


def _not_an_option(path: str) -> str:
    return f"./{path}" if path.startswith(("-", "@")) else path


def _key(program: Program, tool: str, isolated: bool) -> str:
    language = program.language
    status = os.stat(tool) if tool else None
    recipe = (
        _LAYOUT,
        isolated,
        status
        and (os.path.basename(tool), os.path.realpath(tool), status.st_size, status.st_mtime_ns),
        fill(language.build, _values(program, "")),
        "{main_class}" in language.run,
        sorted(language.env.items()),
        [os.environ.get(name) for name in SEARCH_PATHS],
        configured_files(language),
        [(name, len(data)) for name, data in sorted(program.files.items())],
    )
    digest = hashlib.sha256(ascii(recipe).encode())
    for _, data in sorted(program.files.items()):
        digest.update(data)
    return digest.hexdigest()[:32]


def _compiler_command(
    template: tuple[str, ...],
    program: Program,
    tool: str,
    isolation: Isolation | None,
    work: Path,
    stdout: Path,
    headers: Sequence[str] = (),
) -> Command:
    argv = fill(template, _values(program, tool, [f"-I{folder}" for folder in headers]))
    return utility_command(argv, program.language.build_seconds, stdout)._replace(
        env=dict(program.language.env),
        folder=str(work),
        folder_bytes=_BUILD_FOLDER_BYTES,
        output_bytes=64 * MIB,
        readable=(*isolation.readable, *headers) if isolation else (),
        hidden=isolation.hidden if isolation else (),
    )


def _outside_files(
    worker: Worker, program: Program, tool: str, isolation: Isolation | None, work: Path
) -> set[str]:
    """The headers and sources from elsewhere that a finished build has read."""
    language, files = program.language, files_in_rules(work / _DEPFILE)
    # With several sources, the compiler leaves the list of the last one alone.
    several = len(program.sources) > 1 or any(p.endswith(_C_SOURCES) for p in language.paths)
    if language.list_headers and (several or not (work / _DEPFILE).exists()):
        rules = worker.file("compiler")
        command = _compiler_command(language.list_headers, program, tool, isolation, work, rules)
        worker.run(command, isolated=isolation is not None)
        files |= files_in_rules(rules)
    return files
