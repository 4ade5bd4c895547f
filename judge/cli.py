"""The entry point of the `judge` command."""

import gc
import sys
from typing import NoReturn


def main() -> NoReturn:
    if sys.platform in ("win32", "cygwin"):
        print(
            "judge can't run on Windows itself. Use WSL: run `wsl --install`, open Ubuntu,"
            " and install judge there.",
            file=sys.stderr,
        )
        sys.exit(2)
    gc.set_threshold(50_000)  # start-up makes many objects and no garbage
    try:
        from judge.commands.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    gc.freeze()  # saves the collection at exit
    sys.exit(code)
