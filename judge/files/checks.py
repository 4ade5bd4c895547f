"""Checks that a test file can be used, before anything reads it."""

import os
import stat
from pathlib import Path

from judge.model.errors import UsageError
from judge.model.problem import MIB

MAX_FILE_BYTES = 1024 * MIB
MAX_TESTS = 50_000
MAX_DEPTH = 50  # folders inside folders
TOO_DEEP = f"has folders nested more than {MAX_DEPTH} deep, which is the limit"
ZIP_ENDINGS = (".zip", ".kpp")
FILE_NAME = "a plain file name such as add.in, with no folder"


def shown(path: Path) -> str:
    """The path as the user knows it: from the current folder, or from the zip that it came in."""
    parts = path.parts
    for index in reversed(range(len(parts) - 1)):
        if parts[index].lower().endswith(ZIP_ENDINGS):
            return "/".join(parts[index:])
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // MIB
        raise UsageError(f"{shown(path)} is over {limit} MiB, the limit for a file.")


def check_depth(top: Path, inner: str) -> None:
    """Refuses a path below `top` that is nested too deeply."""
    if inner.count("/") > MAX_DEPTH:
        raise UsageError(f"{shown(top)} {TOO_DEEP}.")


def files_below(folder: Path) -> list[Path]:
    """Lists the ordinary files in a folder at any allowed depth. Links to folders are left out."""
    files = []
    for parent, _, names in os.walk(folder):
        check_depth(folder, parent[len(str(folder)) :])
        files += [Path(parent, name) for name in names]
    return sorted(filter(Path.is_file, files))


def file_version(path: Path | str) -> str:
    """A text that changes whenever a file is saved, replaced or removed."""
    try:
        status = os.stat(path)
    except OSError:
        return "missing"
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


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


def is_file_name(name: str) -> bool:
    """Whether a solution can be given a file of this name. Names with a dot first are ours."""
    return name.isprintable() and "/" not in name and name[:1] not in "." and len(name) <= 60
