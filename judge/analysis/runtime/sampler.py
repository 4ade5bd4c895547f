"""A driver that samples a Python solution, and writes the same lines as sampler.c."""

import dis
import io
import os
import signal
import sys
import time
from collections.abc import Callable
from types import FrameType, ModuleType

TICK_SECONDS = 0.004
OWN_FRAMES, MAX_FRAMES, WRITTEN_FRAMES, FRAMES_IN_STATE = 12, 4096, 96, 4
DEEP = 10**6
ENDS_SEEN = 3  # a right program can meet the end of its input more than once


class Stdin(io.FileIO):
    ends = 0

    def readinto(self, buffer: "memoryview") -> "int | None":  # type: ignore[override]
        size = super().readinto(buffer)
        self.ends += not size
        return size

    def readall(self) -> bytes:
        self.ends += 1
        return super().readall()


def stack_of(frame: "FrameType | None") -> "list[FrameType]":
    frames: "list[FrameType]" = []  # noqa: UP037
    while frame and len(frames) < MAX_FRAMES:
        frames.append(frame)
        frame = frame.f_back
    return frames


def line_of(frame: FrameType) -> int:
    """The jump at the end of a loop may have no line, and then gets the one before it."""
    if frame.f_lineno:
        return frame.f_lineno
    before = [line for at, line in dis.findlinestarts(frame.f_code) if line and at <= frame.f_lasti]
    return before[-1] if before else frame.f_code.co_firstlineno


def summary(value: object, depth: int = 1) -> object:
    """Enough of a value to see it change, at a small cost."""
    if isinstance(value, (int, float, str)):
        return hash(value)
    if isinstance(value, (list, tuple)) and depth:
        return len(value), tuple(summary(item, 0) for item in (*value[:4], *value[-4:]))
    return len(value) if isinstance(value, (dict, set, list)) else id(value)


def main(run: "Callable[..., ModuleType]") -> None:
    samples = os.open(".judge-samples", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    deadline = time.monotonic() + float(os.environ["JUDGE_SECONDS"])
    stdin = Stdin(0, closefd=False)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(stdin), "utf-8", "surrogateescape")

    def on_tick(number: int, interrupted: "FrameType | None") -> None:
        # A solution may run in a thread of its own, for a larger stack.
        own = sys._getframe()
        others = [frame for frame in sys._current_frames().values() if frame is not own]
        stack = stack_of(others[0] if others else interrupted)
        values = [
            [*map(summary, list(frame.f_locals.values()))] for frame in stack[:FRAMES_IN_STATE]
        ]
        more = max(0, len(stack) - WRITTEN_FRAMES)
        fields = ["tick", int(stdin.ends > ENDS_SEEN), hash(repr(values)), more]
        for frame in stack[:WRITTEN_FRAMES]:
            fields.append(f"{frame.f_code.co_filename}:{line_of(frame)}")
        os.write(samples, os.fsencode("\t".join(map(str, fields)) + "\n"))
        if time.monotonic() < deadline:
            signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS)
            return
        try:
            sys.stdout.flush()  # what it has printed shows how far it got
        finally:
            os._exit(0)

    sys.setrecursionlimit(
        DEEP if os.environ["JUDGE_DEEP"] else sys.getrecursionlimit() + OWN_FRAMES
    )
    if os.environ["JUDGE_DEEP"]:
        sys.setrecursionlimit = lambda limit: None
    else:
        signal.signal(signal.SIGALRM, on_tick)
        signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS)
    run(sys.argv[0])
