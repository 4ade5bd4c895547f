"""The entry point of the `judge` command."""

import atexit
import gc
import os
import sys
from typing import NoReturn

# These two exit codes repeat those in commands/runner.py. Importing that module takes time, and
# this module must work before the import has finished.
_EXIT_USAGE_ERROR = 2
_EXIT_INTERRUPTED = 130
# Starting up makes many objects and no garbage, so an early collection would only waste time.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> NoReturn:
    """Run the command line in `sys.argv`, and exit with the command's exit code."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    exit_code: int | None = None
    # The handler that is registered first runs last, so no library loses its own.
    atexit.register(lambda: _skip_teardown(exit_code))
    try:
        exit_code = _run(sys.argv[1:])
    except KeyboardInterrupt:
        exit_code = _EXIT_INTERRUPTED
    sys.exit(exit_code)


def _skip_teardown(exit_code: int | None) -> None:
    """End the process before Python takes each module apart, which is a twentieth of a short run.

    If the command did not return, or its output can't be written, Python exits in its usual way.
    """
    if exit_code is None or sys.stdout is None:
        return
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except OSError:
        return
    os._exit(exit_code)


def _run(arguments: list[str]) -> int:
    from judge.commands.language import choose_language
    from judge.model.errors import UsageError
    from judge.model.translation import use_language

    try:
        use_language(choose_language(arguments))
    except UsageError as error:
        print(f"judge: {error}", file=sys.stderr)
        return _EXIT_USAGE_ERROR
    # The commands translate their help as they load, so the language has to be chosen first.
    from judge.commands.app import run

    return run(arguments)
