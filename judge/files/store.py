"""Adds, replaces and removes a folder's tests, and chooses the names of their files."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count, takewhile
from pathlib import Path

from judge.files import changes, naming, patterns, testfiles
from judge.files.checks import shown
from judge.files.patterns import Files
from judge.model.errors import UsageError
from judge.model.problem import ALL_GROUPS, TestCase, TestPlace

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
    """A folder of tests while it is locked. What is put in or removed is written by `commit`.

    `own` are the problem's tests. Beside a solution, the folder may hold other problems' too.
    """

    def __init__(self, place: TestPlace, own: Sequence[TestCase]) -> None:
        self._place, self._folder = place, place.folder
        self._paths = testfiles.list_files(place.folder, deep=place.has_groups)
        found = testfiles.pair_files(place.folder, self._paths)
        self.tests = [test for test in found.tests if test.name.startswith(place.prefix)]
        self._taken = {test.name.lower() for test in (*found.tests, *own)} | found.stray_names
        self._in_use = {path for test in found.tests for path in (test.input, test.answer)}
        self._examples: dict[str, list[Files]] = {}  # by group
        for test in own if place.plain else ():
            if test.answer and test.input.is_relative_to(self._folder):
                files = Files(self._inner(test.input), self._inner(test.answer))
                self._examples.setdefault(test.group, []).append(files)
        self._choices: dict[str, Iterator[Files]] = {}
        self._put: dict[str, Path] = {}
        self._remove: dict[str, None] = {}

    def add(self, wanted: str, exact: bool, given: Path, answer: Path | None) -> str:
        """Puts in a test, and returns its name. Unless `exact`, that may be any that is free."""
        group, slash, base = wanted.rpartition("/")
        if group and not self._place.has_groups:
            raise UsageError("Tests beside a solution have no groups; use --tests FOLDER.")
        prefix, like = self._place.prefix, self._like(group)
        name = wanted if base.startswith(prefix) else f"{group}{slash}{prefix}{base}"
        if exact and not self._is_free(files := patterns.named(name, like)):
            raise UsageError(f"There is a test '{name}' already; choose another name.")
        if not exact:
            if name not in self._choices:
                names = chain([name], (f"{name}-{number}" for number in count(2)))
                spelt_out = (patterns.named(other, like) for other in names)
                self._choices[name] = chain(self._numbered(group), spelt_out)
            files = next(filter(self._is_free, self._choices[name]))
        self._put |= {path: new for path, new in zip(files, (given, answer), strict=True) if new}
        self._taken.add((name := files.name or name).lower())
        return name

    def remove(self, test: TestCase) -> None:
        """Takes out a test's files, with any second copy of one, as 1.ans is beside 1.out."""
        own = [self._inner(path) for path in (test.input, test.answer) if path]
        if gone := next((path for path in own if not os.path.lexists(self._folder / path)), None):
            raise UsageError(f"{shown(self._folder / gone)} is gone, so nothing was changed.")
        self._remove |= dict.fromkeys([*own, *self._copies.get(test.name.lower(), ())])
        self._taken.discard(test.name.lower())

    def replace(self, test: TestCase, given: Path | None, answer: Path | None) -> None:
        """Gives a test another answer and, if `given`, another input."""
        self.remove(test)
        path = self._inner(test.input)
        if given:
            self._put[path] = given
        else:
            del self._remove[path]
        if answer:
            new = patterns.named(test.name, self._like(test.group)).answer
            self._put[self._inner(test.answer) if test.answer else new] = answer

    def commit(self, summary: str) -> list[Path]:
        """Writes it all as one change, and returns the files that were put in."""
        changes.apply(self._folder, summary, self._put, self._remove)
        return sorted(self._folder / name for name in self._put)

    def _inner(self, path: Path) -> str:
        return str(path.relative_to(self._folder))

    def _is_free(self, files: Files) -> bool:
        staying = (self._folder / path for path in files if path not in self._remove)
        return str(files.name).lower() not in self._taken and not any(map(os.path.lexists, staying))

    def _numbered(self, group: str) -> Iterator[Files]:
        """In a plain folder, the numbers go on. All of a batch draw from the one sequence."""
        if (key := f"{group}/") not in self._choices:
            zero = patterns.named(f"{key.lstrip('/')}{self._place.prefix}0", self._like(group))
            starts = self._examples.get(group, [])[::-1]
            starts += [zero] if self._place.prefix or (self._place.plain and not starts) else []
            kin = f"{key.lstrip('/')}{self._place.prefix.removesuffix('_')}".lower()

            def belongs(files: Files) -> bool:
                """After P1001 or day1/a, the next number is another problem's or group's."""
                name = str(files.name)
                return name.rpartition("/")[0] == group and name.lower().startswith(kin)

            sequences = (takewhile(belongs, patterns.numbered_after(last)) for last in starts)
            self._choices[key] = chain.from_iterable(sequences)
        return self._choices[key]

    def _like(self, group: str) -> Files | None:
        examples = self._examples.get(group) or next(iter(self._examples.values()), None)
        return examples[-1] if examples else None

    @cached_property
    def _copies(self) -> dict[str, list[str]]:
        copies: dict[str, list[str]] = {}
        for path in self._paths:
            parsed = naming.read(path)
            if parsed and not parsed.tentative and self._folder / path not in self._in_use:
                copies.setdefault(parsed.name.lower(), []).append(path)
        return copies


@contextlib.contextmanager
def locked(place: TestPlace, own: Sequence[TestCase] = ()) -> Iterator[TestStore]:
    place.folder.mkdir(parents=True, exist_ok=True)
    with changes.locked(place.folder, writing=True):
        yield TestStore(place, own)
