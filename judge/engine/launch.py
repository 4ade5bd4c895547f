"""Turns a program and its limits into a command for the sandbox."""

import os
from collections.abc import Mapping
from pathlib import Path

from judge.languages.commands import with_limits
from judge.model.execution import Command
from judge.model.problem import MIB, Limits, NamedFiles
from judge.model.program import Executable
from judge.sandbox.supervisor import script

DRIVERS = Path(__file__).with_name("drivers")

_UTILITY_MEMORY = 2048  # MiB
_UTILITY_OUTPUT = 1024 * MIB
_UTILITY_STACK = 256 * MIB
_MIN_STDERR = 64 * MIB


def cpu_grace(limit: float) -> float:
    """How long a program may run on past its limit: one that ends in this time gets a rerun."""
    return min(0.18, max(0.05, limit / 5))


def memory_bytes(executable: Executable, limits: Limits) -> int:
    return int((limits.memory + executable.language.allowance(limits.memory)) * MIB)


def with_driver(executable: Executable, driver: Path) -> Executable:
    """Has a Python program started by a driver, which can act before and after it."""
    scripts = (script.__file__, str(driver))
    position = executable.argv.index(executable.source)
    argv = (*executable.argv[:position], *scripts, *executable.argv[position:])
    if isolation := executable.isolation:
        isolation = isolation._replace(readable=(*isolation.readable, *scripts))
    return executable._replace(argv=argv, source=script.__file__, isolation=isolation)


def _argv(executable: Executable, memory: float, warm: bool) -> tuple[str, ...]:
    if warm:
        return executable.argv[executable.argv.index(executable.source) :]
    return with_limits(executable.argv, memory)


def solution_command(
    executable: Executable,
    limits: Limits,
    stdin: Path,
    stdout: Path,
    warm: bool = False,
    files_in: Mapping[str, Path] | None = None,
    files_out: Mapping[str, Path] | None = None,
) -> Command:
    warm = warm and executable.forkable
    memory, output = memory_bytes(executable, limits), int(limits.output * MIB)
    isolation = executable.isolation
    return Command(
        argv=_argv(executable, limits.memory, warm),
        stdin=str(stdin),
        stdout=str(stdout),
        cpu_seconds=limits.time + cpu_grace(limits.time),
        wall_seconds=limits.wall,
        memory_bytes=memory,
        stack_bytes=memory,
        output_bytes=output,
        stderr_bytes=max(output, _MIN_STDERR),
        stderr_is_output=limits.stderr_is_output,
        env=dict(executable.env),
        readable=isolation.readable if isolation else (),
        hidden=isolation.hidden if isolation else (),
        warm=warm,
        files_in={name: str(path) for name, path in (files_in or {}).items()},
        files_out={name: str(path) for name, path in (files_out or {}).items()},
    )


def with_named_files(command: Command, files: NamedFiles, spare: Path) -> Command:
    """Moves a solution's input and output to files. What it prints then goes to `spare`."""
    room = command.folder_bytes + os.stat(command.stdin).st_size + command.output_bytes
    command = command._replace(folder_bytes=room)
    if files.input:
        given = {**command.files_in, files.input: command.stdin}
        stdin = command.stdin if files.optional else os.devnull
        command = command._replace(files_in=given, stdin=stdin)
    if files.output:
        taken = {**command.files_out, files.output: command.stdout}
        command = command._replace(files_out=taken, stdout=str(spare))
    return command


def utility_command(
    argv: tuple[str, ...], seconds: float, stdout: Path, stdin: Path = Path(os.devnull)
) -> Command:
    """Makes the command for anything but a solution. A busy machine never makes it time out."""
    return Command(
        argv=argv,
        stdin=str(stdin),
        stdout=str(stdout),
        cpu_seconds=seconds,
        wall_seconds=seconds,
        memory_bytes=_UTILITY_MEMORY * MIB,
        stack_bytes=_UTILITY_STACK,
        output_bytes=_UTILITY_OUTPUT,
        excuse_cpu_wait=True,
    )


def tool_command(
    executable: Executable,
    arguments: tuple[str, ...],
    seconds: float,
    stdout: Path,
    stdin: Path = Path(os.devnull),
) -> Command:
    argv = _argv(executable, _UTILITY_MEMORY / 2, executable.forkable) + arguments
    command = utility_command(argv, seconds, stdout, stdin)
    return command._replace(env=dict(executable.env), warm=executable.forkable)
