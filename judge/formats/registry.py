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
    also_fits: Callable[[Path], bool]  # and so is a folder that passes this check
    owner: Callable[[Path], Path | None]  # the problem whose solutions lie in this folder

    def fits(self, folder: Path) -> bool:
        return os.path.isfile(folder / self.settings_file) or self.also_fits(folder)

    def read(self, folder: Path, languages: Languages) -> Problem:
        problem: Problem = import_module(self.reader).read_problem(folder, languages)
        return problem


KATTIS = Format(
    name="Kattis package",
    reader="judge.formats.kattis.package",
    settings_file="problem.yaml",
    also_fits=lambda folder: all(os.path.isdir(folder / p) for p in ("data", "submissions")),
    owner=lambda folder: folder.parents[1] if folder.parent.name == "submissions" else None,
)
NATIVE = Format(
    name="problem",
    reader="judge.formats.native",
    settings_file="problem.toml",
    also_fits=lambda folder: folder.parent.name == "problems" and os.path.isdir(folder),
    owner=lambda folder: (
        folder.parents[1] / "problems" / folder.name if folder.parent.name == "solutions" else None
    ),
)
FORMATS = (KATTIS, NATIVE)


def format_of(folder: Path) -> Format | None:
    return next((kind for kind in FORMATS if kind.fits(folder)), None)
