"""Builds a Program into an Executable, and compiles only what the cache doesn't hold."""

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from judge import system
from judge.engine import cache
from judge.engine.compiler import OUTPUT_FOLDER, Compiler, placeholder_values
from judge.engine.dependencies import SEARCH_PATH_VARIABLES, configured_files
from judge.engine.header import HeaderPlan, header_for
from judge.engine.in_place import shadows_a_module, write_files
from judge.engine.toolchain import find_tool, require_interpreter
from judge.engine.worker import Worker
from judge.languages.c_flags import without_refused_flag
from judge.languages.commands import fill, toolchain_paths
from judge.languages.encoding import without_converting
from judge.languages.sources import program_from_text
from judge.languages.table import is_plain_python
from judge.model.errors import CompileError, JudgeError, describe_error
from judge.model.program import Executable, Isolation, Language, Program
from judge.model.translation import translate

# This is part of every cache key. Raise it when the contents of a cache entry change.
_LAYOUT = 2
_CACHE_KEY_LENGTH = 32
_SANITIZER_ENV = {
    # Contest programs leave their memory to the system, and that is no fault.
    "ASAN_OPTIONS": "detect_leaks=0:quarantine_size_mb=32:print_legend=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


class _Build(NamedTuple):
    """A finished build in the cache."""

    folder: Path  # It holds a copy of the sources, and what the compiler made of them.
    facts: cache.Facts


class Builder:
    """Builds programs. It remembers where each compiler or interpreter, a *tool*, was found."""

    def __init__(self, cache_folder: Path) -> None:
        self._builds_folder = cache_folder.resolve() / "builds"
        self._tool_paths: dict[str, str] = {}
        self.headers = HeaderPlan()

    def build(
        self,
        worker: Worker,
        program: Program,
        isolation: Isolation | None = None,
        on_compile: Callable[[], None] = lambda: None,
    ) -> Executable:
        """Build a program. `on_compile` is called first if a compiler has to be waited for.

        Raises CompileError if the source is at fault, and JudgeError for any other failure.
        """
        language = program.language
        tool = self._tool_path(worker, language)
        if not tool:  # The program is a script that names its own interpreter.
            require_interpreter(program.files[program.main])
        elif isolation:
            # A C compiler goes by the name that it is called with. For Python, the real path
            # leaves out the virtual environment, which holds the judge.
            if language.family != "c":
                tool = os.path.realpath(tool)
            readable = (*isolation.readable, *toolchain_paths(tool), tool, *language.paths)
            isolation = isolation._replace(readable=readable)
        build = None
        if language.build or not _runs_in_place(program, isolation):
            compiler = Compiler(worker, tool, isolation)
            try:
                build = self._find_or_build(compiler, program, on_compile)
            except CompileError as error:
                if plainer := without_refused_flag(program, str(error)):
                    return self.build(worker, plainer, isolation, on_compile)
                self._require_working_compiler(compiler, program)
                raise
        return _make_executable(program, tool, isolation, build)

    def precompile(self, worker: Worker, header: Program) -> Path | None:
        """Precompile a header and return its folder, or return None if that fails."""
        try:
            compiler = Compiler(worker, self._tool_path(worker, header.language), isolation=None)
            return self._find_or_build(compiler, header).folder
        except (CompileError, JudgeError):  # It would only have saved time.
            return None

    def _tool_path(self, worker: Worker, language: Language) -> str:
        if language.tool not in self._tool_paths:
            self._tool_paths[language.tool] = find_tool(worker, language)
        return self._tool_paths[language.tool]

    def _require_working_compiler(self, compiler: Compiler, program: Program) -> None:
        """Raise JudgeError if even an empty program fails to compile with this program's flags."""
        language = program.language
        has_empty_program = language.empty_program or language.interpreted
        if not has_empty_program:
            return
        try:
            self._find_or_build(compiler, empty_program(language, like=program))
        except CompileError as error:
            raise JudgeError(
                translate(
                    "'{tool}' can't compile even an empty program; check its installation and the"
                    " configured flags.\n{error}",
                    tool=language.tool,
                    error=error,
                )
            ) from None

    def _find_or_build(
        self, compiler: Compiler, program: Program, on_compile: Callable[[], None] = lambda: None
    ) -> _Build:
        """Return the program's build from the cache, after making it if it is not there."""
        key = _cache_key(program, compiler.tool, isolated=compiler.isolation is not None)
        entry = cache.Entry(self._builds_folder, key)
        facts = entry.read_facts()
        if facts is not None:
            return _Build(entry.build_folder, facts)
        if not program.language.interpreted:
            on_compile()
        try:
            with entry.locked(while_waiting=compiler.worker.raise_if_cancelled):
                facts = entry.read_facts()  # Another judge may have built it while we waited.
                if facts is None:
                    facts = self._build_into(entry, compiler, program)
        except OSError as error:
            cause = describe_error(error)
            raise JudgeError(
                translate("The build cache can't be written: {cause}.", cause=cause)
            ) from None
        cache.prune(self._builds_folder)
        return _Build(entry.build_folder, facts)

    def _build_into(self, entry: cache.Entry, compiler: Compiler, program: Program) -> cache.Facts:
        """Fill a locked cache entry with a new build of the program."""
        folder = entry.build_folder
        entry.clear()
        (folder / OUTPUT_FOLDER).mkdir(parents=True)
        write_files(program, folder)
        # This is compared with the times of files, so it comes from the file system's own clock.
        start_time_ns = system.change_time_ns(folder.stat())
        facts: cache.Facts = {}
        if program.language.build:
            header_folder = self._precompiled_header_folder(compiler, program)
            facts = compiler.compile(program, folder, header_folder)
        entry.commit(facts, compiler.outside_files(program, folder), start_time_ns)
        return facts

    def _precompiled_header_folder(self, compiler: Compiler, program: Program) -> Path | None:
        """Return a folder with bits/stdc++.h precompiled, if there is one or it is worth making."""
        header = header_for(program)
        if not header:
            return None
        entry = cache.Entry(self._builds_folder, _cache_key(header, compiler.tool, isolated=False))
        if entry.read_facts() is not None:
            return entry.build_folder
        self.headers.count_build_without(header, entry)
        return self.precompile(compiler.worker, header) if self.headers.is_due(entry) else None


def empty_program(language: Language, like: Program | None = None) -> Program:
    """Return a program that does nothing, to be built with the same flags as `like`."""
    empty = program_from_text("empty", language.empty_program, language)
    if not like:
        return empty
    return empty._replace(sanitize=like.sanitize, isolate=like.isolate, std=like.std)


def _runs_in_place(program: Program, isolation: Isolation | None) -> bool:
    """Return whether a program runs from the user's own files, and not from a copy."""
    return program.language.interpreted and program.runs_in_place and not isolation


def _make_executable(
    program: Program, tool: str, isolation: Isolation | None, build: _Build | None
) -> Executable:
    """Describe how to run a program. Only one that runs in place may have no build."""
    language = program.language
    is_in_place = _runs_in_place(program, isolation)
    folder = build.folder if build else None
    facts = build.facts if build else {}
    source = str(folder / program.main if folder and not is_in_place else program.origin)
    paths_at_run_time = {"source": source, "out": f"{folder}/{OUTPUT_FOLDER}"}
    if isolation:
        isolation = isolation._replace(readable=(*isolation.readable, str(folder)))
    uses_own_python = tool == sys.executable and is_plain_python(language) and not isolation
    is_sanitized = program.sanitize and bool(language.sanitize_flags)
    command, *arguments = fill(
        language.run, placeholder_values(program, tool) | facts | paths_at_run_time
    )
    variables = {**system.tool_variables(tool), **language.env}
    return Executable(
        name=program.name,
        language=language,
        argv=(system.program_file(command), *arguments),
        env=variables | (_SANITIZER_ENV if is_sanitized else {}),
        source=source,
        folder=str(folder or ""),
        isolation=isolation,
        is_forkable=system.CAN_FORK and uses_own_python and not shadows_a_module(source),
        is_sanitized=is_sanitized,
        warnings=tuple(facts.get("warnings", "").splitlines()),
        in_place=program if is_in_place else None,
    )


def _cache_key(program: Program, tool: str, isolated: bool) -> str:
    """Return a hash of all that is known, before a build, to affect its result."""
    language = program.language
    files = sorted(without_converting(program.files).items())
    recipe = (
        _LAYOUT,
        isolated,
        _tool_identity(tool),
        fill(language.build, placeholder_values(program, tool="")),
        "{main_class}" in language.run,
        sorted(language.env.items()),
        [os.environ.get(name) for name in SEARCH_PATH_VARIABLES],
        configured_files(language),
        [(name, len(data)) for name, data in files],
    )
    digest = hashlib.sha256(ascii(recipe).encode())
    for _, data in files:
        digest.update(data)
    return digest.hexdigest()[:_CACHE_KEY_LENGTH]


def _tool_identity(tool: str) -> object:
    """Return a value that changes when a tool is upgraded or replaced."""
    if not tool:
        return None
    status = os.stat(tool)
    return (os.path.basename(tool), os.path.realpath(tool), status.st_size, status.st_mtime_ns)
