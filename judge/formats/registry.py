"""The problem formats: how to recognise each, and which module reads it."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from judge.languages.table import Languages
from judge.model.problem import Problem


class Format(NamedTuple):
    name: str  # for messages
    reader: str  # a module with `read_problem(folder, languages)`, loaded only when it is needed
    settings_file: str  # a folder that has this file is in this format
    problem_of: Callable[[Path], Path | None]  # from a folder of solutions, their problem's
    subfolders: tuple[str, ...] = ()  # a folder that has all of these needs no settings file

    def fits(self, folder: Path) -> bool:
        found = [os.path.isdir(folder / name) for name in self.subfolders]
        return os.path.isfile(folder / self.settings_file) or (bool(found) and all(found))

    def read(self, folder: Path, languages: Languages) -> Problem:
        problem: Problem = import_module(self.reader).read_problem(folder, languages)
        return problem


KATTIS = Format(
    name="Kattis package",
    reader="judge.formats.kattis.package",
    settings_file="problem.yaml",
    subfolders=("data", "submissions"),
    problem_of=lambda folder: folder.parents[1] if folder.parent.name == "submissions" else None,
)
NATIVE = Format(
    name="problem",
    reader="judge.formats.native",
    settings_file="problem.toml",
    problem_of=lambda folder: (
        folder.parents[1] / "problems" / folder.name if folder.parent.name == "solutions" else None
    ),
)
FORMATS = (KATTIS, NATIVE)


def format_of(folder: Path) -> Format | None:
    return next((kind for kind in FORMATS if kind.fits(folder)), None)
