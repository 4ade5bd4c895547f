"""The problem formats: how to recognise each, and which module reads it."""

import os
import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from judge.files.text import read_text
from judge.languages.table import Languages
from judge.model.problem import Problem

CONFIG_FILES = ("config.yaml", "config.yml", "testdata/config.yaml", "testdata/config.yml")


class Format(NamedTuple):
    name: str  # for messages
    reader: str  # a module with `read_problem(folder, languages)`, loaded only when it is needed
    settings_files: tuple[str, ...]  # a folder that has one of these is in this format
    # From a folder of solutions, their problem's.
    problem_of: Callable[[Path], Path | None] = lambda folder: None
    subfolders: tuple[str, ...] = ()  # a folder that has all of these needs no settings file
    marker: str = ""  # a pattern that the settings must hold, as other tools use that name too

    def fits(self, folder: Path) -> bool:
        found = [os.path.isdir(folder / name) for name in self.subfolders]
        return self.has_settings(folder) or (bool(found) and all(found))

    def has_settings(self, folder: Path) -> bool:
        files = filter(os.path.isfile, (folder / name for name in self.settings_files))
        return any(not self.marker or re.search(self.marker, read_text(file)) for file in files)

    def read(self, folder: Path, languages: Languages) -> Problem:
        problem: Problem = import_module(self.reader).read_problem(folder, languages)
        return problem


LUOGU = Format(
    name="Luogu package",
    reader="judge.formats.luogu",
    settings_files=CONFIG_FILES,
    marker=r"""(?m)^[^#\n]*(?:\b(?:timeLimit|memoryLimit|subtaskId)|\.(?i:in|out|ans))["']? *:""",
)
HYDRO = Format(
    name="Hydro package",
    reader="judge.formats.hydro.package",
    settings_files=CONFIG_FILES,
    marker=r"""(?m)(?:^|\A\s+|[{,]\s*")"""
    r"""(?:type|time|memory|filename|checker(?:_type)?|interactor|subtasks|cases)["']? *:""",
)
POLYGON = Format(
    name="Polygon package",
    reader="judge.formats.polygon.package",
    settings_files=("problem.xml",),
    problem_of=lambda folder: folder.parent if folder.name == "solutions" else None,
)
KATTIS = Format(
    name="Kattis package",
    reader="judge.formats.kattis.package",
    settings_files=("problem.yaml",),
    subfolders=("data", "submissions"),
    problem_of=lambda folder: folder.parents[1] if folder.parent.name == "submissions" else None,
)
NATIVE = Format(
    name="problem",
    reader="judge.formats.native",
    settings_files=("problem.toml",),
    problem_of=lambda folder: (
        folder.parents[1] / "problems" / folder.name if folder.parent.name == "solutions" else None
    ),
)
DATA_FORMATS = (LUOGU, HYDRO)  # tests with a configuration, which --tests reads too
# Hydro's exports have a problem.yaml of their own, so they come before Kattis's.
PACKAGES = (*DATA_FORMATS, KATTIS, POLYGON)
FORMATS = (*PACKAGES, NATIVE)


def format_of(folder: Path, among: tuple[Format, ...] = FORMATS) -> Format | None:
    return next((kind for kind in among if kind.fits(folder)), None)
