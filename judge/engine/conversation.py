"""Runs a solution against an interactor, and relays what they say.

As everything passes through here, neither side can block the other or get SIGPIPE, and
neither sees the other's end before we do, which settles who stopped first.
"""

import contextlib
import os
import select
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from judge.engine.pool import Role, Worker
from judge.files.text import read_blocks
from judge.model.execution import Command, Execution
from judge.model.words import decoded, shortened

_BLOCK = 1 << 16
_LINES_KEPT, _LOGGED_BYTES, _LAST_WORDS = 14, 2000, 3
_MAX_QUEUED = 64 << 20
_POLL_MILLISECONDS = 50
_STALL_SECONDS = 0.15  # a turn of the relay that takes longer was held up from outside


class Conversation(NamedTuple):
    solution: Execution
    interactor: Execution
    interactor_stopped_first: bool
    stalled_seconds: float  # for which nothing was relayed, as after Ctrl-Z
    transcript: tuple[tuple[str, str], ...]
    solution_bytes: int
    last_words: list[bytes]  # of the solution's last line

    def was_copied_to(self, file: Path) -> bool:
        """Whether a file holds what the solution said, rather than a log or a count."""
        size = file.stat().st_size
        if size > self.solution_bytes + 1:
            return False
        end = b"".join(read_blocks(file, start=max(0, size - _LOGGED_BYTES))).split()
        shared = min(len(end), len(self.last_words))  # it may have left out the `!` of `! 42`
        return end[-shared:] == self.last_words[-shared:]


class _Side:
    def __init__(self, worker: Worker, name: str, command: Command, role: Role) -> None:
        self.name = name
        stdin, stdout = worker.file(f"to-{name}"), worker.file(f"from-{name}")
        for fifo in (stdin, stdout):
            fifo.unlink(missing_ok=True)
            os.mkfifo(fifo)
        self.stdin_fd: int | None = os.open(stdin, os.O_RDWR | os.O_NONBLOCK)
        self.stdout_fd: int | None = os.open(stdout, os.O_RDONLY | os.O_NONBLOCK)
        # We hold the writing end until the ready byte shows that the program has opened both.
        self._placeholder_fd: int | None = os.open(stdout, os.O_WRONLY)
        self.pending = bytearray()
        self.bytes_read = 0
        self.execution: Execution | None = None
        command = command._replace(stdin=str(stdin), stdout=str(stdout), piped=True)
        self.sandbox = worker.start(command, role)

    def read(self) -> bytes:
        """Returns its new output, and closes `stdout_fd` at the end."""
        assert self.stdout_fd is not None
        try:
            data = os.read(self.stdout_fd, _BLOCK)
        except BlockingIOError:
            if self.execution is None:
                return b""
            data = b""  # it has ended, even if a process that got away holds the other end
        if not data:
            os.close(self.stdout_fd)
            self.stdout_fd = None
        elif self._placeholder_fd is not None and not self.bytes_read:
            self.close_placeholder()
        first_read = not self.bytes_read
        self.bytes_read += len(data)
        return data[1:] if first_read else data

    def close_placeholder(self) -> None:
        if self._placeholder_fd is not None:
            os.close(self._placeholder_fd)
            self._placeholder_fd = None

    def write(self, peer_closed: bool) -> None:
        if self.stdin_fd is None or self.execution:
            self.pending.clear()
            return
        if self.pending:
            with contextlib.suppress(BlockingIOError):
                del self.pending[: os.write(self.stdin_fd, self.pending[:_BLOCK])]
        if peer_closed and not self.pending and self.bytes_read:
            os.close(self.stdin_fd)
            self.stdin_fd = None

    def close(self) -> None:
        if self.execution is None:
            self.sandbox.stop()
            self.sandbox.wait()
        for descriptor in (self.stdin_fd, self.stdout_fd, self._placeholder_fd):
            if descriptor is not None:
                os.close(descriptor)


def converse(
    worker: Worker,
    solution_command: Command,
    interactor_command: Command,
    isolated: bool,
    accepts: Callable[[Execution], bool],
) -> Conversation:
    worker.raise_if_cancelled()
    log: deque[tuple[str, bytes]] = deque(maxlen=4 * _LINES_KEPT)
    closed: list[_Side] = []
    over_limit, stalled = False, 0.0
    with contextlib.ExitStack() as stack:
        interactor = _Side(worker, "interactor", interactor_command, "interactor")
        stack.callback(interactor.close)
        solution = _Side(worker, "solution", solution_command, "isolated" if isolated else "plain")
        stack.callback(solution.close)
        pairs, turn_began = ((interactor, solution), (solution, interactor)), time.monotonic()
        while (
            interactor.execution is None
            or solution.execution is None
            or solution.stdout_fd is not None
        ):
            ready, now = _wait(pairs), time.monotonic()
            stalled += now - turn_began if now - turn_began > _STALL_SECONDS else 0
            turn_began = now
            for side, peer in pairs:
                if side.stdout_fd in ready:
                    if data := side.read():
                        peer.pending += data
                        log.append((side.name, data[-_LOGGED_BYTES:]))
                    if side.stdout_fd is None:
                        closed.append(side)
                if side.execution is None and side.sandbox.fileno() in ready:
                    side.execution = side.sandbox.wait()
                    side.close_placeholder()
            for side, peer in pairs:
                side.write(peer_closed=peer.stdout_fd is None)
            if not over_limit and solution.bytes_read - 1 > solution_command.output_bytes:
                over_limit = True
                solution.sandbox.stop()
            ended = interactor.execution
            if ended and closed[:1] == [interactor] and not accepts(ended):
                solution.sandbox.stop()
    worker.raise_if_cancelled()
    said = b"".join(data for speaker, data in log if speaker == solution.name)
    return Conversation(
        solution=solution.execution._replace(stop="output") if over_limit else solution.execution,
        interactor=interactor.execution,
        interactor_stopped_first=closed[:1] == [interactor],
        stalled_seconds=stalled,
        transcript=_transcript(log),
        solution_bytes=solution.bytes_read,
        last_words=said.rstrip().rpartition(b"\n")[2].split()[-_LAST_WORDS:],
    )


def _wait(pairs: tuple[tuple[_Side, _Side], ...]) -> set[int]:
    """Gives the descriptors to try next.

    On macOS, `poll` doesn't report that a FIFO was closed. So the output of a side that has ended
    is always tried, and after a quiet spell so are both.
    """
    poller, outputs, of_ended = select.poll(), set(), set()
    for side, peer in pairs:
        if side.stdout_fd is not None and (
            len(peer.pending) < _MAX_QUEUED or side.name == "solution"
        ):
            poller.register(side.stdout_fd, select.POLLIN)
            outputs.add(side.stdout_fd)
            if side.execution:
                of_ended.add(side.stdout_fd)
        if side.execution is None:
            poller.register(side.sandbox.fileno(), select.POLLIN)
            if side.pending and side.stdin_fd is not None:
                poller.register(side.stdin_fd, select.POLLOUT)
    ready = {descriptor for descriptor, _ in poller.poll(0 if of_ended else _POLL_MILLISECONDS)}
    return (ready | of_ended) or outputs


def _transcript(log: deque[tuple[str, bytes]]) -> tuple[tuple[str, str], ...]:
    from itertools import groupby

    lines = [
        (speaker, shortened(decoded(line), 200))
        for speaker, turn in groupby(log, key=lambda entry: entry[0])
        for line in b"".join(data for _, data in turn).splitlines()
    ]
    return tuple(lines[-_LINES_KEPT:])
