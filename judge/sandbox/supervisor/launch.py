"""Starts a program as a child of the supervisor, with its limits set before it begins.

There are three ways to do that:

- Usually a waiting shell from a pool becomes the program; `shells.py` says why.
- An isolated program gets a new shell, which is started inside the jail.
- A warm run, and every run of the portable runner, starts in a fork of the supervisor.
"""

from __future__ import annotations

import math
import os
import resource
import signal
import sys
from contextlib import suppress
from functools import cache

from judge.sandbox.supervisor.folders import RunPaths
from judge.sandbox.supervisor.shells import (
    REPORT_FD,
    SHELL_PATH,
    SIGNALS_IGNORED_BY_PYTHON,
    ShellBatch,
    ShellPool,
    shell_quote,
    wait_until_stopped,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from judge.model.execution import Command
    from judge.sandbox.supervisor.processes import ProcessTree

# A piped run prints this before its own output, to show that it has opened both of its pipes.
_READY_BYTE = b"."
_EXIT_CODE_NOT_STARTED = 127
_MAX_FAILURE_MESSAGE_BYTES = 1000
_MAX_SUPERVISOR_FDS = 64


class Launcher:
    """Starts each command in the way that suits the command and the supervisor's mode."""

    def __init__(self, mode: str, tree: ProcessTree, scratch: str) -> None:
        self._isolated = mode == "isolated"
        self._scratch = scratch
        self._shells = ShellPool(scratch, tree.spare_shells) if mode == "linux" else None

    def start(
        self, command: Command, paths: RunPaths, prepare_folder: Callable[[str], None]
    ) -> int:
        """Start the command, and return its process id.

        Before the program begins, `prepare_folder` is called with the path of its working folder.
        """
        if self._isolated:
            pid = _start_isolated_shell(self._scratch, command, paths, prepare_folder)
            _limit_and_resume(pid, command)
            return pid
        prepare_folder(paths.folder)
        if command.warm or not self._shells:
            return _start_in_fork(command, paths)
        pid = self._shells.take(_shell_command_line(command, paths))
        _limit_and_resume(pid, command)
        with suppress(OSError):  # The next run tries again, and reports the error.
            self._shells.refill()
        return pid


@cache
def _hard_limit(kind: int) -> int:
    """Return the most of a resource that this machine lets the supervisor give to a program."""
    return resource.getrlimit(kind)[1]


def stack_ceiling(wanted_bytes: int) -> int:
    """Return this machine's hard limit on the stack if it is below `wanted_bytes`, or else 0."""
    hard_limit = _hard_limit(resource.RLIMIT_STACK)
    if sys.platform == "darwin":  # There, a compiled program has the stack that it was linked with.
        return 0
    return hard_limit if 0 < hard_limit < wanted_bytes else 0


def _resource_limits(command: Command) -> dict[int, tuple[int, int]]:
    """Return the soft and the hard limit that the kernel is to set on each resource.

    Except for the stack, these are only a safety net behind the limits that `Run` watches.
    """
    largest_file_bytes = max(command.output_bytes, command.stderr_bytes, command.folder_bytes) + 1
    wanted_limits = {
        resource.RLIMIT_STACK: command.stack_bytes,
        resource.RLIMIT_CPU: math.ceil(command.cpu_seconds) + 1,
        resource.RLIMIT_FSIZE: largest_file_bytes,
        resource.RLIMIT_CORE: 0,
    }
    limits = {}
    for kind, wanted in wanted_limits.items():
        ceiling = _hard_limit(kind)
        soft_limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        # Solutions often raise their own stack limit, and fail if they can't.
        hard_limit = ceiling if kind == resource.RLIMIT_STACK else soft_limit
        limits[kind] = (soft_limit, hard_limit)
    return limits


def _added_variables(command: Command, paths: RunPaths) -> dict[str, str]:
    """Return the environment variables that a program gets on top of the supervisor's own."""
    return {**command.env, "TMPDIR": paths.folder}


def _shell_command_line(command: Command, paths: RunPaths) -> str:
    """Return the line with which a shell sets up the run and then becomes the program."""
    assignments = [f"{name}={value}" for name, value in _added_variables(command, paths).items()]
    steps = [
        f"exec 2>>{shell_quote(paths.stderr)}",
        f"exec <{shell_quote(paths.stdin)} >>{shell_quote(paths.stdout)}",
        f"cd {shell_quote(paths.folder)}",
        "export " + " ".join(map(shell_quote, assignments)),
    ]
    if command.piped:
        steps.append(f"printf {_READY_BYTE.decode()}")
    steps.append("exec " + " ".join(map(shell_quote, command.argv)))
    return " && ".join(steps)


def _limit_and_resume(pid: int, command: Command) -> None:
    """Give a stopped shell its own process group and the command's limits, and let it go on."""
    os.setpgid(pid, pid)
    for kind, limits in _resource_limits(command).items():
        resource.prlimit(pid, kind, limits)
    if command.traced:
        from judge.sandbox.supervisor import libc

        libc.start_tracing(pid)
    os.kill(pid, signal.SIGCONT)


def _start_isolated_shell(
    scratch: str, command: Command, paths: RunPaths, prepare_folder: Callable[[str], None]
) -> int:
    """Return the id of a stopped shell in a new jail, which runs the command when it is resumed."""
    from judge.sandbox.supervisor import jail

    def spawn_in_jail(argv: list[str], report_fd: int) -> int:
        def become_shell() -> None:
            jail.confine(scratch, command, paths)
            null_fd = os.open(os.devnull, os.O_RDWR)
            for standard_fd in (0, 1, 2):
                os.dup2(null_fd, standard_fd)
            os.dup2(report_fd, REPORT_FD)
            _exec(SHELL_PATH, argv)

        return _fork(become_shell, report_fd)

    command_line = _shell_command_line(command, jail.PATHS_INSIDE)
    [pid] = ShellBatch(1, command_line, spawn_in_jail).adopt()
    if not wait_until_stopped(pid):
        raise OSError(0, "the shell was killed")
    try:
        # The working folder exists only in the shell's own mounts, which /proc lets us reach.
        prepare_folder(f"/proc/{pid}/root{jail.PATHS_INSIDE.folder}")
    except OSError:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        raise
    return pid


def _start_in_fork(command: Command, paths: RunPaths) -> int:
    """Start the command in a fork of this interpreter, and return its process id."""
    if command.warm:
        from judge.sandbox.supervisor import warm

        code = warm.load(command.argv)
    # Each page of memory that the fork touches is copied, so we do all that we can before it.
    limits = _resource_limits(command)
    variables = {
        os.fsencode(name): os.fsencode(value)
        for name, value in _added_variables(command, paths).items()
    }
    failure_read_fd, failure_write_fd = os.pipe()

    def become_program() -> None:
        _set_up_own_process(paths, variables, limits)
        if command.piped:
            os.write(1, _READY_BYTE)
        if command.warm:
            # A warm run has no `exec` that would close the supervisor's descriptors.
            os.closerange(3, _MAX_SUPERVISOR_FDS)
            warm.run(code, command.argv)
        _exec(command.argv[0], list(command.argv))

    pid = _fork(become_program, failure_write_fd)
    os.close(failure_write_fd)
    # If the program starts, the child's end of the pipe closes with nothing written to it.
    failure = os.read(failure_read_fd, _MAX_FAILURE_MESSAGE_BYTES)
    os.close(failure_read_fd)
    if failure:
        os.waitpid(pid, 0)
        raise OSError(0, f"{command.argv[0]}: {failure.decode(errors='replace').strip()}")
    return pid


def _set_up_own_process(
    paths: RunPaths, variables: dict[bytes, bytes], limits: dict[int, tuple[int, int]]
) -> None:
    """Give the calling process a run's process group, streams, folder, variables and limits."""
    os.setpgid(0, 0)
    append_flags = os.O_WRONLY | os.O_APPEND
    os.dup2(os.open(paths.stdin, os.O_RDONLY), 0)
    os.dup2(os.open(paths.stdout, append_flags), 1)
    os.dup2(os.open(paths.stderr, append_flags), 2)
    os.chdir(paths.folder)
    for name, value in variables.items():
        os.environb[name] = value
    for kind, soft_and_hard in limits.items():
        try:
            resource.setrlimit(kind, soft_and_hard)
        except (ValueError, OSError):  # macOS refuses some stack sizes.
            continue


def _fork(run_in_child: Callable[[], object], failure_fd: int) -> int:
    """Call `run_in_child` in a new process, and return that process's id.

    The function should exec or exit. If it raises, the reason is written to `failure_fd`.
    """
    if pid := os.fork():
        return pid
    try:
        signal.set_wakeup_fd(-1)  # The child's signals must not wake the supervisor.
        run_in_child()
    except BaseException as error:
        reason = str(getattr(error, "strerror", None) or error)
        os.write(failure_fd, reason.encode(errors="replace") + b"\n")
    finally:
        os._exit(_EXIT_CODE_NOT_STARTED)


def _exec(path: str, argv: list[str]) -> None:
    """Replace this process with a program, which gets the default handling of signals."""
    for number in SIGNALS_IGNORED_BY_PYTHON:
        signal.signal(number, signal.SIG_DFL)
    os.execv(path, argv)
