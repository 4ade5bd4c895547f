"""Runs a problem's tool so that an uncaught exception can't pass for a verdict.

Python exits with 1 after one, which from a checker means WA.
"""

import os
import sys
from types import ModuleType

CRASHED = 70


def main() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(path)
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__file__ = path
    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec")
        exec(code, vars(script))
    except Exception as error:
        own_frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
        sys.exit(CRASHED)


if __name__ == "__main__":
    main()
