"""Runs a Python script in a fork of the supervisor, which saves the interpreter's start.

The fork is thrown away, so nothing that the script does reaches the next run.
"""

from __future__ import annotations

import atexit
import gc
import importlib
import os
import site
import sys
import warnings
from functools import cache
from itertools import islice
from types import CodeType
from typing import Any, NoReturn

from judge.sandbox.supervisor import script

# Safe to import ahead of the script: none prints, starts a thread or reads stdin.
_PRELOADABLE = frozenset(
    {"array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools"}
    | {"heapq", "itertools", "json", "math", "operator", "pathlib", "random", "re", "string"}
    | {"statistics", "typing"}
)


_FLUSH_FAILED = 120


def load(argv: tuple[str, ...]) -> CodeType:
    """Compiles the script and imports what it will need, also for a driver and what that runs."""
    paths = argv[:3] if argv[0] == script.__file__ else argv[:1]
    versions = [(path, os.stat(path)) for path in paths]
    codes = [_compile(path, status.st_mtime_ns, status.st_size) for path, status in versions]
    return codes[0]


@cache
def _compile(path: str, *version: int) -> CodeType:
    _set_up_site()
    with warnings.catch_warnings(action="ignore"):
        try:
            code = script.compile_file(path)
        except Exception as error:
            raise OSError(0, f"{path} doesn't compile: {error}") from None
    for name in _PRELOADABLE.intersection(code.co_names):
        importlib.import_module(name)
    # The fork's last collection would otherwise copy every page that holds an object, live or free.
    gc.collect()
    gc.freeze()
    return code


@cache
def _set_up_site() -> None:
    site.main()


def run(code: CodeType, argv: tuple[str, ...]) -> NoReturn:
    """Runs what `load` gave, in the fork, and exits as the interpreter would."""
    sys.argv = list(argv)
    sys.path.insert(0, "")  # the place of the script's folder
    sys.dont_write_bytecode = True
    exit_code, preloaded = 0, len(sys.modules)
    try:
        try:
            script.run(argv[0], code)
        except SystemExit as leaving:
            exit_code = _exit_code(leaving.code)
        except BaseException:
            sys.excepthook(*sys.exc_info())
            exit_code = 1
        exit_code = exit_code if _shut_down(preloaded) else _FLUSH_FAILED
    finally:
        os._exit(exit_code)


def _exit_code(reason: object) -> int:
    if reason is None or isinstance(reason, int):
        return (reason or 0) & 0xFF
    print(reason, file=sys.stderr)
    return 1


def _shut_down(preloaded: int) -> bool:
    """Does the parts of the interpreter's exit that a script's output can depend on, in order.

    The first `preloaded` modules stay. Returns whether all that was printed could be written.
    """
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    written = _flush(sys.stdout)
    for name in ("__main__", *islice(reversed(sys.modules), max(0, len(sys.modules) - preloaded))):
        sys.modules.pop(name, None)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    gc.collect()
    _flush(sys.stdout)
    _flush(sys.stderr)
    return written


def _flush(stream: Any) -> bool:
    try:
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:
        return False
    return True
