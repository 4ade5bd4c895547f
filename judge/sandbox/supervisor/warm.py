"""Runs a Python script in a fork of the supervisor, which saves the interpreter's start.

The fork is thrown away, so nothing that the script does reaches the next run.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import importlib
import os
import site
import sys
import warnings
from functools import cache
from types import CodeType, ModuleType
from typing import NoReturn

# Safe to import ahead of the script: none prints, starts a thread or reads stdin.
_PRELOADABLE = frozenset(
    {"array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools"}
    | {"heapq", "itertools", "json", "math", "operator", "pathlib", "random", "re", "string"}
    | {"statistics", "typing"}
)


def load(argv: tuple[str, ...]) -> CodeType:
    """Compiles the script, and imports what it will need. So too for a script that it drives."""
    if argv[1:] and argv[1].endswith(".py"):
        load(argv[1:2])
    status = os.stat(argv[0])
    return _compile(argv[0], status.st_mtime_ns, status.st_size)


@cache
def _compile(path: str, *version: int) -> CodeType:
    _set_up_site()
    with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            code = compile(file.read(), path, "exec", dont_inherit=True)
        except Exception as error:
            raise OSError(0, f"{path} doesn't compile: {error}") from None
    for name in _PRELOADABLE.intersection(code.co_names):
        importlib.import_module(name)
    gc.freeze()  # a collection in the fork would otherwise copy every page
    return code


@cache
def _set_up_site() -> None:
    site.main()


def run(script: CodeType, argv: tuple[str, ...]) -> NoReturn:
    sys.argv = list(argv)
    sys.path.insert(0, os.path.dirname(argv[0]))
    sys.dont_write_bytecode = True
    sys.modules["__main__"] = ModuleType("__main__")
    vars(sys.modules["__main__"]).update(__file__=argv[0], __builtins__=builtins)
    code = 0
    try:
        try:
            exec(script, vars(sys.modules["__main__"]))
        except SystemExit as leaving:
            code = _exit_code(leaving.code)
        except BaseException:
            sys.excepthook(*sys.exc_info())
            code = 1
        _shut_down()
    finally:
        os._exit(code)


def _exit_code(reason: object) -> int:
    if reason is None or isinstance(reason, int):
        return (reason or 0) & 0xFF
    print(reason, file=sys.stderr)
    return 1


def _shut_down() -> None:
    """The parts of the interpreter's exit that a script's output can depend on."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    del sys.modules["__main__"]
    gc.collect()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream and not getattr(stream, "closed", False):
            stream.flush()
