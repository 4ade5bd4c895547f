"""Finds a student's solution of one problem, where a folder holds those of several."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from judge.commands.grade.exports.entries import Entry, IsSource
from judge.model.errors import CompileError

# Names that say nothing about which problem a file or a folder of tests is for.
_USUAL_SOURCES = ("main", "solution")
_USUAL_FOLDERS = ("test", "tests", "data", "testdata", "sample", "samples", "cases")


class NotHandedIn(CompileError):
    """The student has no file for this problem."""


class Task(NamedTuple):
    """The problem that is graded. All names are in lower case."""

    name: str = ""
    strict: bool = False  # only a file that is named for it is a solution
    others: frozenset[str] = frozenset()  # the other problems that the class has files for

    def files_among(self, names: Iterable[str]) -> list[str]:
        """Finds `add.cpp` and `add/add.cpp`, below any folder that is round all the files."""
        paths = {name: PurePosixPath(name.lower()) for name in names}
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
        return not self.others.isdisjoint(PurePosixPath(file.lower()).with_suffix("").parts)


def task_of(
    name: str, entries: Sequence[Entry], is_source: IsSource, known: Collection[str]
) -> Task:
    """The task for grading one problem. The class's files show what the other problems are.

    `known` are the names of problems that lie beside this one.
    """
    task = Task("" if name.lower() in _USUAL_FOLDERS else name.lower())
    known, stems = {other.lower() for other in known}, set[str]()
    beside, in_own_folder = set[str](), set[str]()
    for entry in (entry for entry in entries if not is_source(entry.name)):
        sources = [item.name for item in entry.items if is_source(item.name)]
        paths = [PurePosixPath(source.lower()) for source in sources]
        in_own_folder |= {path.stem for path in paths if path.parent.name == path.stem}
        stems |= {path.stem for path in paths}
        if task.files_among(sources):
            beside |= {path.stem for path in paths}
    others = beside | (known & (stems if beside else in_own_folder))
    if task.name in in_own_folder:
        others |= in_own_folder
    return task._replace(others=frozenset(others - {task.name, *_USUAL_SOURCES}))
