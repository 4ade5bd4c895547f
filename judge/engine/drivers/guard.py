"""Runs a problem's tool so that an uncaught exception can't be taken for a verdict.

Python exits with 1 after one, which from a checker means WA.
"""

import sys
from collections.abc import Callable
from types import ModuleType

CRASHED = 70


def main(run: "Callable[..., ModuleType]") -> None:
    path = sys.argv[0]
    try:
        run(path)
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != path:
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(CRASHED)
