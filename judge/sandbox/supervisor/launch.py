"""Ways to start a program as our own child, held back until its limits are set."""

from __future__ import annotations

import math
import os
import resource
import signal
import sys
from contextlib import suppress

from judge.sandbox.supervisor.folders import RunPaths
from judge.sandbox.supervisor.shells import (
    IGNORED_BY_PYTHON,
    REPORTS,
    SHELL,
    ShellBatch,
    ShellPool,
    is_waiting,
    quoted,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from judge.model.execution import Command
    from judge.sandbox.supervisor.processes import ProcessTree

READY_BYTE = b"."


def resource_limits(command: Command) -> list[tuple[int, tuple[int, int]]]:
    """The kernel's limits: the stack's size, and a safety net for what the supervisor watches."""
    largest_file = max(command.output_bytes, command.stderr_bytes, command.folder_bytes) + 1
    wanted = {
        resource.RLIMIT_STACK: command.stack_bytes,
        resource.RLIMIT_CPU: math.ceil(command.cpu_seconds) + 1,
        resource.RLIMIT_FSIZE: largest_file,
        resource.RLIMIT_CORE: 0,
    }
    limits = []
    for kind, value in wanted.items():
        ceiling = resource.getrlimit(kind)[1]
        soft = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        # Solutions often raise their own stack limit, and fail if they can't.
        limits.append((kind, (soft, ceiling if kind == resource.RLIMIT_STACK else soft)))
    return limits


def stack_ceiling(wanted: int) -> int:
    """The hard limit on the stack if it is below `wanted`, or else 0."""
    ceiling = resource.getrlimit(resource.RLIMIT_STACK)[1]
    # On macOS, a compiled program has the stack that it was linked with.
    return ceiling if 0 < ceiling < wanted and sys.platform != "darwin" else 0


def _shell_line(command: Command, paths: RunPaths) -> str:
    variables = {**command.env, "TMPDIR": paths.folder}
    steps = [
        f"exec 2>>{quoted(paths.stderr)}",
        f"exec <{quoted(paths.stdin)} >>{quoted(paths.stdout)}",
        f"cd {quoted(paths.folder)}",
        "export " + " ".join(quoted(f"{name}={value}") for name, value in variables.items()),
        *([f"printf {READY_BYTE.decode()}"] if command.piped else []),
        "exec " + " ".join(map(quoted, command.argv)),
    ]
    return " && ".join(steps)


def _fork(child: Callable[[], object], report: int) -> int:
    """Runs `child`, which should exec or exit, in a new process."""
    if pid := os.fork():
        return pid
    try:
        signal.set_wakeup_fd(-1)
        child()
    except BaseException as error:
        os.write(
            report, str(getattr(error, "strerror", None) or error).encode(errors="replace") + b"\n"
        )
    finally:
        os._exit(127)


def _exec(path: str, argv: list[str]) -> None:
    for number in IGNORED_BY_PYTHON:
        signal.signal(number, signal.SIG_DFL)
    os.execv(path, argv)


class Launchers:
    """Chooses how each command starts."""

    def __init__(self, mode: str, tree: ProcessTree, scratch: str) -> None:
        self._isolated, self._scratch = mode == "isolated", scratch
        self._shells = ShellPool(scratch, tree.spare_shells) if mode == "linux" else None

    def start(self, command: Command, paths: RunPaths, prepare: Callable[[str], None]) -> int:
        """Starts the command and returns its id. Just before, `prepare` gets its working folder."""
        if self._isolated:
            return _release(_take_isolated(self._scratch, command, paths, prepare), command)
        prepare(paths.folder)
        if command.warm or not self._shells:
            return _start_forked(command, paths)
        pid = _release(self._shells.take(_shell_line(command, paths)), command)
        with suppress(OSError):  # the next run tries again, and reports it
            self._shells.refill()
        return pid


def _take_isolated(
    scratch: str, command: Command, paths: RunPaths, prepare: Callable[[str], None]
) -> int:
    from judge.sandbox.supervisor import jail

    def spawn(argv: list[str], reports: int) -> int:
        def become_shell() -> None:
            jail.confine(scratch, command, paths)
            nothing = os.open(os.devnull, os.O_RDWR)
            for ours, theirs in ((nothing, 0), (nothing, 1), (nothing, 2), (reports, REPORTS)):
                os.dup2(ours, theirs)
            _exec(SHELL, argv)

        return _fork(become_shell, reports)

    [pid] = ShellBatch(1, _shell_line(command, jail.INSIDE), spawn).adopt()
    if not is_waiting(pid):
        raise OSError(0, "the shell was killed")
    try:
        prepare(f"/proc/{pid}/root{jail.INSIDE.folder}")
    except OSError:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        raise
    return pid


def _release(pid: int, command: Command) -> int:
    os.setpgid(pid, pid)
    for kind, limits in resource_limits(command):
        resource.prlimit(pid, kind, limits)
    if command.traced:
        from judge.sandbox.supervisor import libc

        libc.trace(pid)
    os.kill(pid, signal.SIGCONT)
    return pid


def _start_forked(command: Command, paths: RunPaths) -> int:
    """Forks this interpreter: for a warm run, or where there is no subreaper."""
    if command.warm:
        from judge.sandbox.supervisor import warm

        code = warm.load(command.argv)
    # Each page that the fork touches is copied, so it is left as little to do as possible.
    all_limits = resource_limits(command)
    texts = {**command.env, "TMPDIR": paths.folder}
    variables = [(os.fsencode(name), os.fsencode(value)) for name, value in texts.items()]
    failures, report = os.pipe()

    def child() -> None:
        os.setpgid(0, 0)
        appending = os.O_WRONLY | os.O_APPEND
        os.dup2(os.open(paths.stdin, os.O_RDONLY), 0)
        os.dup2(os.open(paths.stdout, appending), 1)
        os.dup2(os.open(paths.stderr, appending), 2)
        os.chdir(paths.folder)
        for name, value in variables:
            os.environb[name] = value
        for kind, limits in all_limits:
            try:
                resource.setrlimit(kind, limits)
            except (ValueError, OSError):  # macOS refuses some stack sizes
                continue
        if command.piped:
            os.write(1, READY_BYTE)
        if command.warm:
            os.closerange(3, 64)
            warm.run(code, command.argv)
        _exec(command.argv[0], list(command.argv))

    pid = _fork(child, report)
    os.close(report)
    failure = os.read(failures, 1000)
    os.close(failures)
    if failure:
        os.waitpid(pid, 0)
        raise OSError(0, f"{command.argv[0]}: {failure.decode(errors='replace').strip()}")
    return pid
