"""Small shell processes that wait to become programs.

A process's peak memory starts at the size of the one that forked it, and survives `exec`. So
programs are forked by a shell, not by Python. The shell runs a pipeline of children, each of
which reports its id and stops itself. We kill the shell and so adopt them all. Background jobs
would do too, but they ignore SIGINT for good.
"""

from __future__ import annotations

import os
import signal

from judge.sandbox.supervisor.processes import kill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SHELL = "/bin/sh"
IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)  # which would outlast `exec`
REPORTS = 3  # the descriptor on which the children report
_WAIT = f'cd -P /proc/self && pid=${{PWD##*/}} && echo "$pid" >&{REPORTS} && kill -s STOP "$pid"'
_MAX_BATCH = 32


def quoted(word: str) -> str:
    return "'" + word.replace("'", "'\\''") + "'"


def spawn_shell(argv: list[str], reports: int) -> int:
    actions = [
        (os.POSIX_SPAWN_DUP2, reports, REPORTS),
        *((os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in range(3)),
    ]
    # In a group of its own, the kernel hangs up on the stopped children if we are killed.
    return os.posix_spawn(
        SHELL, argv, os.environ, file_actions=actions, setsigdef=IGNORED_BY_PYTHON, setpgroup=0
    )


class ShellBatch:
    """One shell's children, which run `then` when they get SIGCONT."""

    def __init__(
        self, size: int, then: str, spawn: Callable[[list[str], int], int] = spawn_shell
    ) -> None:
        children = " | ".join(["child"] * size) if size > 1 else "(child)"
        script = f"child() {{ {_WAIT} && exec {REPORTS}>&- && {then}\n}}\n{children}; exit"
        self._size = size
        self._reports, theirs = os.pipe()
        try:
            self.shell = spawn(["sh", "-c", script], theirs)
        finally:
            os.close(theirs)

    def adopt(self) -> list[int]:
        """Waits until all are forked, and makes them our own children."""
        with open(self._reports, "rb") as reports:
            lines = [reports.readline().strip() for _ in range(self._size)]
        kill(self.shell)
        os.waitpid(self.shell, 0)
        if not lines[0].isdigit():
            raise OSError(0, lines[0].decode(errors="replace") or "the shell could not fork")
        return [int(line) for line in lines if line.isdigit()]


def is_waiting(pid: int) -> bool:
    """Waits for an adopted child to stop itself. False if something has killed it."""
    try:
        return os.WIFSTOPPED(os.waitpid(pid, os.WUNTRACED)[1])
    except ChildProcessError:
        return False


class ShellPool:
    """Keeps waiting children ready, in growing batches, so that a run costs about one fork."""

    def __init__(self, scratch: str, spare_shells: set[int]) -> None:
        self._path = f"{scratch}/command"
        self._file = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600)
        self._spare_shells = spare_shells
        self._waiting: list[int] = []
        self._size = 1
        self._batch: ShellBatch | None = None
        self.refill()

    def refill(self) -> None:
        """Starts the next batch early, so that it is forked while programs run."""
        if len(self._waiting) <= self._size // 4 and not self._batch:
            self._size = min(2 * self._size, _MAX_BATCH)
            self._batch = ShellBatch(self._size, f". {quoted(self._path)}")
            self._spare_shells.add(self._batch.shell)

    def take(self, line: str) -> int:
        """Returns the id of a stopped child that will run this command line."""
        while True:
            if not self._waiting:
                self.refill()
            if not self._waiting and (batch := self._batch):
                self._batch = None
                self._spare_shells.discard(batch.shell)
                self._waiting = batch.adopt()
                self._spare_shells.update(self._waiting)
            pid = self._waiting.pop()
            self._spare_shells.discard(pid)
            if is_waiting(pid):
                break
        # Any other child that a stray signal wakes must leave it alone. No shell reads past `exit`.
        os.pwrite(self._file, os.fsencode(f"[ $pid = {pid} ] && {line}; exit 127\n"), 0)
        return pid
