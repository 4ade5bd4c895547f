"""Finds the compiler or interpreter of a language."""

import os
import sys
from collections.abc import Iterable

from judge.engine.launch import utility_command
from judge.engine.pool import Worker
from judge.languages.commands import fill
from judge.model.errors import JudgeError
from judge.model.program import Executable, Language
from judge.model.words import decoded, last_line

_SECONDS = 20


def find_tool(worker: Worker, language: Language) -> str:
    """Finds the compiler or interpreter itself, behind any version manager's shim."""
    if language.tool in ("", sys.executable):
        return language.tool
    if (tool := _which(language.tool)) is None:
        advice = language.install or "install it, or correct the configuration"
        raise JudgeError(f"'{language.tool}' was not found: {advice}.")
    if not language.locate or not _is_shim(tool):
        return tool
    located = ask(worker, language, language.locate, tool)
    real = (
        os.path.join(located, "bin", os.path.basename(tool)) if os.path.isdir(located) else located
    )
    return real if os.path.isfile(real) else tool


def require_interpreter(script: bytes) -> None:
    """Raises JudgeError if a script's `#!` line names a program that is not installed."""
    words = os.fsdecode(script.partition(b"\n")[0][2:]).split() if script.startswith(b"#!") else []
    if words and os.path.basename(words[0]) == "env":
        words = [word for word in words[1:] if not word.startswith("-") and "=" not in word]
    if words and not _which(words[0]):
        raise JudgeError(f"'{words[0]}', which the script's first line names, is not installed.")


def _which(name: str) -> str | None:
    """Finds a program on PATH. Importing shutil for that would slow down every command."""
    folders = [""] if os.sep in name else os.get_exec_path()
    paths = (os.path.abspath(os.path.join(folder, name)) for folder in folders)
    return next((path for path in paths if os.path.isfile(path) and os.access(path, os.X_OK)), None)


def _is_shim(tool: str) -> bool:
    """Whether a tool only starts another, as pyenv's scripts and rustup's links do."""
    with open(tool, "rb") as file:
        if file.read(2) == b"#!":
            return True
    return not os.path.basename(os.path.realpath(tool)).startswith(os.path.basename(tool))


def ask_about(
    worker: Worker, executable: Executable, argv: tuple[str, ...], questions: Iterable[str] = ()
) -> list[str]:
    """The lines that a tool such as `nm` prints of a compiled program, isolated as that is."""
    stdin, reply = worker.write("request", "\n".join(questions).encode()), worker.file("reply")
    command = utility_command((*argv, executable.argv[0]), _SECONDS, reply, stdin)
    isolation = executable.isolation
    command = command._replace(**isolation._asdict()) if isolation else command
    execution = worker.run(command, isolated=isolation is not None)
    return (
        [] if execution.fault or execution.exit_code else decoded(reply.read_bytes()).splitlines()
    )


def ask(worker: Worker, language: Language, template: tuple[str, ...], tool: str) -> str:
    """What the tool prints for a quick question, such as its version."""
    reply = worker.file("reply")
    execution = worker.run(utility_command(fill(template, {"tool": tool}), _SECONDS, reply))
    if execution.fault or execution.stop or execution.exit_code:
        reason = execution.fault or last_line(decoded(execution.stderr)) or "it gave no answer"
        raise JudgeError(f"'{language.tool}' doesn't work ({reason}): {language.install}.")
    return os.fsdecode(reply.read_bytes() or execution.stderr).strip()
