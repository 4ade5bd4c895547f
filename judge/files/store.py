"""Writes new tests into a folder: all of them or none, and never over another file."""

import contextlib
import os
import shutil
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from judge.files import atomic, naming, testfiles
from judge.model.errors import UsageError
from judge.model.problem import ALL_GROUPS

_MAX_NAME_LENGTH = 100
_HOW_TO_NAME = "It must start and end with a letter or digit, and have no / or \\ in it."


def is_usable(name: str) -> bool:
    """Whether a test of this name, which may have groups, would be found under it again."""
    parts = name.split("/")
    parsed = naming.read(f"{name}.in")
    plain = all(0 < len(part.encode(errors="replace")) <= _MAX_NAME_LENGTH * 2 for part in parts)
    clean = name.isprintable() and "\\" not in name and name == name.strip()
    return plain and clean and parsed is not None and parsed.name == name


def check_name(name: str | None, group: str | None) -> None:
    if name is not None and ("/" in name or not is_usable(name)):
        raise UsageError(f"'{name}' can't be the name of a test. {_HOW_TO_NAME}")
    if group is not None and (group == ALL_GROUPS or naming.is_role_folder(group)):
        raise UsageError(f"'{group}' can't be the name of a group, as it has a meaning of its own.")
    if group is not None and not is_usable(f"{group}/x"):
        raise UsageError(f"'{group}' can't be the name of a group. {_HOW_TO_NAME}")


def tidy_name(name: str) -> str:
    """A usable name that resembles this one."""
    parts = ("".join(c if c.isalnum() or c in "-_." else "-" for c in p) for p in name.split("/"))
    tidy = "/".join(part.strip("-_.")[: _MAX_NAME_LENGTH // 2] for part in parts)
    return tidy if is_usable(tidy) else "added"


class TestStore:
    """A test folder while it is locked."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        found = testfiles.read_locked_folder(folder)
        self.tests = found.tests
        self._taken = {test.name.lower() for test in found.tests} | found.stray_names
        self._next_number: dict[str, Iterator[int]] = {}

    def is_free(self, name: str) -> bool:
        paths = (self._folder / f"{name}{suffix}" for suffix in (".in", ".out"))
        return name.lower() not in self._taken and not any(map(os.path.lexists, paths))

    def reserve(self, wanted: str) -> str:
        """Takes the name `wanted`, or else the first free one of wanted-2, wanted-3, …"""
        name = wanted
        while not self.is_free(name):
            name = f"{wanted}-{next(self._next_number.setdefault(wanted, count(2)))}"
        self._taken.add(name.lower())
        return name

    def put(self, tests: Sequence[tuple[str, Path, Path | None]]) -> list[Path]:
        """Stores copies of the tests, each (name, input, answer), and returns the new files."""
        sources = {
            f"{name}{suffix}": source
            for name, input_path, answer in tests
            for source, suffix in ((answer, ".out"), (input_path, ".in"))
            if source
        }
        with atomic.batch(self._folder) as staging:
            for name, source in sources.items():
                (staging / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, staging / name)
        return sorted(self._folder / name for name in sources)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[TestStore]:
    folder.mkdir(parents=True, exist_ok=True)
    with atomic.locked(folder, writing=True):
        yield TestStore(folder)
