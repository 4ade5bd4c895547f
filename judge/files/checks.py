"""Checks that a user's file can be used before anything reads it, and names it in messages."""

import os
import stat
from pathlib import Path

from judge import system
from judge.model.errors import UsageError, describe_cause
from judge.model.problem import MIB
from judge.model.translation import translate
from judge.model.words import join_sentences

MAX_FILE_BYTES = 1024 * MIB
MAX_TESTS = 50_000
MAX_DEPTH = 50  # This limits how deeply folders can be nested.
_MAX_FILE_NAME_CHARACTERS = 60
ZIP_ENDINGS = (".zip", ".kpp")  # A .kpp file is a zipped Kattis problem package.

FORBIDDEN_NAMES = translate(
    'Windows forbids < > : " \\ | ? * in a name, a dot at its end, and names such as con and aux.'
)


def shown(path: Path) -> str:
    """Return a path as the user knows it: from the zip that it came in, or from the current folder.

    A zip is unpacked to a temporary folder with the name of the zip, which is how it is found here.
    """
    folder_names = path.parts[:-1]
    for index in reversed(range(len(folder_names))):
        if folder_names[index].lower().endswith(ZIP_ENDINGS):
            return "/".join(path.parts[index:])
    current_folder = Path.cwd()
    return str(path.relative_to(current_folder) if path.is_relative_to(current_folder) else path)


def from_current_folder(path: Path | str) -> str:
    """Return the way from the current folder to a path, or the path if it is on another drive."""
    try:
        return os.path.relpath(path)
    except ValueError:
        return str(path)


def check_size(path: Path, size_bytes: int) -> None:
    """Raise a UsageError if a file of this size is too large."""
    if size_bytes > MAX_FILE_BYTES:
        limit_mib = MAX_FILE_BYTES // MIB
        raise UsageError(
            translate(
                "{path} is over {mib} MiB, the limit for a file.", path=shown(path), mib=limit_mib
            )
        )


def check_depth(folder_or_zip: Path, relative_path: str) -> None:
    """Raise a UsageError if a path in a folder or a zip is nested too deeply."""
    if relative_path.count("/") > MAX_DEPTH:
        raise UsageError(
            translate(
                "{name} has folders nested more than {depth} deep, which is the limit.",
                name=shown(folder_or_zip),
                depth=MAX_DEPTH,
            )
        )


def too_many_files_error(folder: Path) -> UsageError:
    """Return the error for a folder that holds more than MAX_TESTS allows."""
    return UsageError(
        translate(
            "{path} holds too many files: the limit is {limit:,} tests.",
            path=shown(folder),
            limit=MAX_TESTS,
        )
    )


def files_below(folder: Path) -> list[Path]:
    """List the ordinary files in a folder and its subfolders. Links to folders are not followed."""
    paths = []
    for subfolder, _, file_names in os.walk(folder):
        check_depth(folder, subfolder.removeprefix(str(folder)))
        paths += [Path(subfolder, name) for name in file_names]
    return sorted(path for path in paths if path.is_file())


def file_version(path: Path | str) -> str:
    """Return a text that changes whenever the file is saved, replaced or removed."""
    try:
        status = os.stat(path)
    except OSError:
        return "missing"
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def why_unreadable(path: Path) -> str | None:
    """Return why a file can't be read, or None if it can. A file that is too large is an error."""
    try:
        status = path.stat()
    except OSError as error:
        return translate(
            "{path} can't be read ({cause})", path=shown(path), cause=describe_cause(error)
        )
    check_size(path, status.st_size)
    if not stat.S_ISREG(status.st_mode):
        return translate("{path} is not an ordinary file", path=shown(path))
    if not os.access(path, os.R_OK):
        return translate("{path} can't be read (Permission denied)", path=shown(path))
    return None


def check_input_file(path: Path) -> Path:
    """Check that a file that the user named can be read, and return its absolute path."""
    if not os.path.lexists(path):
        raise UsageError(translate("There is no file '{path}'.", path=path))
    if reason := why_unreadable(path):
        raise UsageError(translate("{sentence}.", sentence=reason))
    return Path(os.path.abspath(path))


def refuse_forbidden_name(name: str | None) -> None:
    """Raise a UsageError if a name is given, and this system allows no file to have it."""
    if name and system.forbids_name(name):
        message = translate("'{name}' can't be used as a name.", name=name)
        raise UsageError(join_sentences(message, FORBIDDEN_NAMES))


def is_file_name(name: str) -> bool:
    """Return whether a solution's input file or output file can have this name."""
    if name.startswith("."):  # Such names are kept for judge's own files.
        return False
    if system.forbids_name(name):
        return False
    return 0 < len(name) <= _MAX_FILE_NAME_CHARACTERS and name.isprintable() and "/" not in name
