"""A driver that traces a Python solution, and writes the same lines as trace.c."""

import builtins
import os
import sys
from collections.abc import Callable
from types import FrameType, ModuleType

OWN_FRAMES, MAX_ITEMS, MAX_LENGTH = 5, 4, 24


def small(value: object, nested: bool = False) -> str:
    """A value as text if it is small, or else nothing. No code of the solution's runs for it."""
    if type(value) is tuple or type(value) is list:
        fits = not nested and len(value) <= MAX_ITEMS and all(small(item, True) for item in value)
    elif type(value) is str:
        fits = len(value) <= MAX_LENGTH
    elif type(value) is int:
        fits = abs(value) < 10**MAX_LENGTH
    else:
        fits = value is None or type(value) in (bool, float)
    text = repr(value) if fits else ""
    return text if len(text) <= MAX_LENGTH else ""


def main(run: "Callable[..., ModuleType]") -> None:
    events = os.open(".judge-trace", os.O_WRONLY | os.O_CREAT, 0o600)
    left = int(os.environ["JUDGE_STEPS"])
    depths = dict.fromkeys([sys._getframe()], 0)  # of the calls that are running, in order

    def depth_at(frame: "FrameType | None") -> int:
        while frame and frame not in depths:
            frame = frame.f_back
        depth = depths[frame] if frame else 0
        while len(depths) > depth + 1:
            depths.popitem()
        return depth

    def write(kind: str, depth: int, number: int, values: "tuple[object, ...]" = ()) -> None:
        fields = [kind, str(depth), str(number), *map(small, values)]
        os.write(events, ("\t".join(fields) + "\n").encode(errors="replace"))

    def enter(site: int, is_call: bool, *values: object) -> None:
        nonlocal left
        if left >= 0:
            left, frame = left - 1, sys._getframe(1)
            depth = depth_at(frame.f_back) + 1 if is_call else 0
            if is_call:
                depths[frame] = depth
            write("E", depth, site, values)

    def result(value: object) -> object:
        if left >= 0 and sys._getframe(1) in depths:
            write("R", depth_at(sys._getframe(1)), 0, (value,))
        return value

    def cut(rule: int) -> bool:
        if left >= 0:
            write("F", depth_at(sys._getframe(1)), rule)
        return True

    vars(builtins).update(_judge_enter=enter, _judge_result=result, _judge_cut=cut)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    run(sys.argv[0])
