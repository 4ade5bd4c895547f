"""Checks that a test file can be used, before anything reads it."""

import os
import stat
from pathlib import Path

from judge.model.errors import UsageError
from judge.model.problem import MIB

MAX_FILE_BYTES = 1024 * MIB
MAX_TESTS = 50_000


def shown(path: Path) -> str:
    """The path as the user knows it: from the current folder, or from the zip that it came in."""
    parts = path.parts
    for index in reversed(range(len(parts) - 1)):
        if parts[index].lower().endswith(".zip"):
            return "/".join(parts[index:])
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // MIB
        raise UsageError(f"{shown(path)} is over {limit} MiB, the limit for a file.")


def why_unreadable(path: Path) -> str | None:
    try:
        status = path.stat()
    except OSError as error:
        return f"{shown(path)} can't be read ({error.strerror})"
    check_size(path, status.st_size)
    if not stat.S_ISREG(status.st_mode):
        return f"{shown(path)} is not an ordinary file"
    return None if os.access(path, os.R_OK) else f"{shown(path)} can't be read (Permission denied)"


def check_input_file(path: Path) -> Path:
    """Checks one file that the user named, and returns its absolute path."""
    if not os.path.lexists(path):
        raise UsageError(f"There is no file '{path}'.")
    if fault := why_unreadable(path):
        raise UsageError(f"{fault}.")
    return Path(os.path.abspath(path))
