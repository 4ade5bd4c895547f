"""Reads a program, and applies the flags for building and running it."""

from pathlib import Path

from judge.judging.options import Options
from judge.judging.session import Session
from judge.languages import config
from judge.languages.c_flags import with_standard
from judge.languages.sources import read_program
from judge.languages.table import Languages
from judge.model.errors import UsageError
from judge.model.problem import Problem, Tool
from judge.model.program import Program


def read_solution(session: Session, path: Path, options: Options) -> Program:
    """Read a program. The flags are stored in the program, so they affect no other program."""
    # A judge.toml can name any command, so one that came with an untrusted program is not read.
    languages = session.languages if options.isolate else session.languages_for(path)
    language = languages.named(options.language) if options.language else None
    program = read_program(path, languages, language, untrusted=options.isolate)
    return with_flags(languages, program, options)


def read_tool(session: Session, tool: Tool) -> Program:
    """Read a checker, a validator or another tool. The user's flags don't apply to it."""
    if tool.program:
        return tool.program
    program = read_solution(session, tool.path, Options())
    shared_headers = [config.user_testlib()] if config.user_testlib().is_file() else []
    headers = {
        str(Path(program.main).with_name(header.name)): header.read_bytes()
        for header in (*shared_headers, *tool.headers)
    }
    if program.language.family != "c":
        return program
    return program._replace(files={**headers, **program.files})


def read_own_solution(session: Session, problem: Problem, path: Path, options: Options) -> Program:
    """Read a solution that came with the problem. Raise UsageError if it can't run here."""
    program = read_solution(session, path, options)
    require_usable(problem, program)
    return program


def require_usable(problem: Problem, program: Program) -> None:
    """Raise UsageError if the problem's format knows a reason why this program can't run here."""
    if problem.why_unusable and (reason := problem.why_unusable(program)):
        raise UsageError(reason)


def with_flags(languages: Languages, program: Program, options: Options) -> Program:
    """Apply the flags for building and running to a program, as far as they fit its language."""
    language = program.language
    if options.python and language.family == "python":
        language = languages.python(options.python)
    macros = [f"-D{macro}" for macro in options.define] if language.family == "c" else []
    if not language.interpreted and (macros or options.flags):
        from judge.languages.config_reader import split_words
        from judge.languages.paths import with_full_paths

        typed_flags = split_words(options.flags or "", "--flags")
        full_flags, named_paths = with_full_paths({"flags": typed_flags}, Path.cwd())
        language = language._replace(
            flags=(*language.flags, *macros, *full_flags["flags"]),
            paths=(*language.paths, *named_paths["flags"]),
        )
    program = program._replace(
        language=language, sanitize=options.sanitize, isolate=options.isolate
    )
    return with_standard(program, options.std or "")
