"""A driver for a Python solution that counts. The counters are a mapped file, as in counts.c."""

import builtins
import mmap
import os
import sys
from collections.abc import Callable
from types import ModuleType

OWN_FRAMES = 5


def main(run: "Callable[..., ModuleType]") -> None:
    with open(".judge-counts", "r+b") as file:
        counts = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")

    def call(slot: int) -> None:
        left = counts[0] = counts[0] - 1
        if left < 0:
            os._exit(0)
        counts[slot] += 1

    def leaves(slot: int, value: object) -> object:
        if value:
            counts[slot + 1] += 1
        return value

    def guards(slot: int, value: object) -> object:
        if not value:
            counts[slot + 1] += 1
        return value

    vars(builtins).update(
        _judge_counts=counts, _judge_call=call, _judge_leaves=leaves, _judge_guards=guards
    )
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    run(sys.argv[0])
