"""Finds a student's solution of one problem, where a folder holds those of several."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from judge.commands.grade.exports.entries import Entry, IsSource
from judge.model.errors import CompileError

# Names that say nothing about which problem a file or a folder of tests is for.
_USUAL_SOURCES = ("main", "solution")
_SCRATCH = ("a", "ans", "brute", "code", "gen", "new", "sol", "std", "temp", "test", "tmp", "try")
_USUAL_FOLDERS = ("test", "tests", "data", "testdata", "sample", "samples", "cases")


class NotHandedIn(CompileError):
    """The student has no file for this problem. `unused` are those that may be meant for it."""

    def __init__(self, message: str, unused: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.unused = unused


class Task(NamedTuple):
    """The problem that is graded. All names are in lower case."""

    name: str = ""
    strict: bool = False  # only a file that is named for it is a solution
    others: frozenset[str] = frozenset()  # the other problems that the class has files for

    def files_among(self, names: Iterable[str]) -> list[str]:
        """Finds `add.cpp` and `add/add.cpp`, below any folder that is round all the files."""
        paths = {name: PurePosixPath(name.lower().removesuffix(".txt")) for name in names}
        tops = {path.parts[0] if path.parts[1:] else "" for path in paths.values()}
        places = {place for top in ("", *tops)[: 1 + (len(tops) == 1)] for place in self._in(top)}
        return sorted(n for n, path in paths.items() if path.with_suffix("") in places)

    def _in(self, folder: str) -> list[PurePosixPath]:
        own = PurePosixPath(folder, self.name)
        return [own, own / self.name] if self.name else []

    def is_start(self, file: str) -> bool:
        """Whether a solution of this problem may start in this file."""
        return PurePosixPath(file.lower()).stem in (self.name, *_USUAL_SOURCES)

    def is_for_another(self, file: str) -> bool:
        mentioned = [name for name in (*self.others, self.name) if name and _mentions(file, name)]
        return max(mentioned, key=len, default=self.name) != self.name  # t10 is not t1's

    def is_mentioned_in(self, file: str) -> bool:
        return _mentions(file, self.name)


def _mentions(file: str, problem: str) -> bool:
    """Whether the file or a folder of it is named for the problem, as `mul (1).cpp` is."""
    return bool(re.search(rf"(?:^|/){re.escape(problem)}(?![^\W\d_])", file.lower()))


def problem_name(*names: str | None) -> str:
    """The first of these that can be a problem's name, in lower case, or else ""."""
    return next((n.lower() for n in names if n and n.lower() not in _USUAL_FOLDERS), "")


def task_of(name: str, entries: Sequence[Entry], is_source: IsSource, known: set[str]) -> Task:
    """The task for grading one problem. The class's files show what the other problems are.

    `known` are the names of problems that lie beside this one.
    """
    task, stems = Task(name), set[str]()
    beside, in_own_folder = set[str](), set[str]()
    for entry in (entry for entry in entries if not is_source(entry.name)):
        sources = [item.name for item in entry.items if is_source(item.name)]
        paths = [PurePosixPath(source.lower()) for source in sources]
        in_own_folder |= {path.stem for path in paths if path.parent.name == path.stem}
        stems |= {path.stem for path in paths}
        if task.files_among(sources):
            beside |= {path.stem for path in paths}
    others = beside.difference(_SCRATCH) | (known & (stems if beside else in_own_folder))
    if task.name in in_own_folder:
        others |= in_own_folder
    return task._replace(others=frozenset(others - {task.name, *_USUAL_SOURCES}))
