"""Stores a problem from the browser in a workspace or a plain folder, and overwrites nothing."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from judge.commands.workspace.companion import CompanionProblem
from judge.commands.workspace.scaffold import named_files_toml, toml_string, try_write_problem
from judge.files import changes, naming
from judge.files.beside import SETTINGS_ENDING
from judge.files.checks import from_current_folder
from judge.files.settings import Settings
from judge.formats.workspace import Workspace
from judge.languages import config
from judge.languages.config_reader import find_template
from judge.model.errors import UsageError

# This finds the label that starts "A. Sum", "B1 - Easy" or "P1001 A+B". The title "A Simple
# Problem" has no label.
_TITLE_LABEL = re.compile(r"([A-Z]\d?)(?=\s*[.:)–-]\s)|([A-Za-z]{0,4}\d{3,8}[A-Z]?\d?)(?=[.:]?\s)")
_DEFAULT_SOURCE = b"""\
#include <bits/stdc++.h>
using namespace std;

int main() {

    return 0;
}
"""


class Template(NamedTuple):
    """The source that a new solution starts from, and the suffix of its file."""

    content: bytes
    suffix: str


class Received(NamedTuple):
    """What became of a problem that the browser sent."""

    id: str  # It is stored under this name.
    problem: CompanionProblem
    is_new: bool  # If it is not new, it was stored before and has been left as it was.
    source: str = ""  # This is the path of a new problem's solution, from the current folder.
    was_source_kept: bool = False  # That file existed, so the template was not written to it.


def read_template(folder: Path) -> Template:
    """Return the template that the settings name, or else an empty C++ program."""
    nearby_configs = filter(None, map(config.nearest_config, (folder, Path.cwd())))
    path = find_template([config.user_config(), *config.deepest_last(nearby_configs)])
    return Template(path.read_bytes(), path.suffix) if path else Template(_DEFAULT_SOURCE, ".cpp")


def store_in_workspace(root: Path, template: Template, problem: CompanionProblem) -> Received:
    """Add the problem to a workspace under the first free id, unless it is there already."""
    for problem_id in _candidate_ids(problem):
        settings_file = f"problems/{problem_id}/problem.toml"
        source = f"solutions/{problem_id}/main{template.suffix}"
        files = {
            **_sample_files(problem, prefix=f"testdata/{problem_id}/sample-"),
            settings_file: _settings_toml(problem),
            f"problems/{problem_id}/statement.md": _statement(problem),
            source: template.content,
        }
        if try_write_problem(Workspace(root), problem_id, files):
            return Received(
                problem_id, problem, is_new=True, source=from_current_folder(root / source)
            )
        if _is_same_problem(root / settings_file, problem):
            break
    return Received(problem_id, problem, is_new=False)


def store_in_folder(folder: Path, template: Template, problem: CompanionProblem) -> Received:
    """Store the problem as files such as A.cpp, A.judge.toml, A_1.in and A_1.out."""
    with changes.locked(folder, writing=True):
        # Names are compared in lower case, because some file systems ignore letter case.
        existing_files = {name.lower() for name in os.listdir(folder)}
        for stem in _candidate_stems(problem):
            settings_file = f"{stem}{SETTINGS_ENDING}"
            if _is_same_problem(folder / settings_file, problem):
                return Received(stem, problem, is_new=False)
            if settings_file.lower() not in existing_files and not _has_tests(stem, existing_files):
                break
        files = _sample_files(problem, prefix=f"{stem}_") | {settings_file: _settings_toml(problem)}
        changes.apply(folder, f"receiving {stem}", files, ())
        source = f"{stem}{template.suffix}"
        source_exists = source.lower() in existing_files
        if not source_exists:
            with (folder / source).open("xb") as file:
                file.write(template.content)
    return Received(stem, problem, is_new=True, source=source, was_source_kept=source_exists)


def _candidate_ids(problem: CompanionProblem) -> Iterator[str]:
    """Yield ids without end, for when another problem has the same title: sum, sum-2, sum-3."""
    yield problem.id
    for number in count(2):
        yield f"{problem.id}-{number}"


def _candidate_stems(problem: CompanionProblem) -> Iterator[str]:
    """Yield names for the problem's files, starting with its label in the contest, such as A."""
    if label := _TITLE_LABEL.match(problem.title):
        yield label[0]
    yield from _candidate_ids(problem)


def _has_tests(stem: str, lower_case_files: set[str]) -> bool:
    """Return whether any of the files belongs to a test such as A_1, where A is the stem."""
    numbered_test = re.compile(rf"{re.escape(stem.lower())}_\d+")
    parsed_names = filter(None, map(naming.read, lower_case_files))
    return any(numbered_test.fullmatch(parsed.name) for parsed in parsed_names)


def _sample_files(problem: CompanionProblem, prefix: str) -> dict[str, bytes]:
    """Return the contents of the samples' files, by names such as `<prefix>1.in`."""
    if problem.is_interactive:
        return {}  # Such a sample is a dialogue, which would give wrong verdicts as a test.
    files = {}
    for number, sample in enumerate(problem.samples, 1):
        files[f"{prefix}{number}.in"] = sample.input
        files[f"{prefix}{number}.out"] = sample.answer
    return files


def _statement(problem: CompanionProblem) -> bytes:
    """Return Markdown with the title and the URL, and with the samples if they make no tests."""
    statement = f"# {problem.title}\n\n{problem.url}\n".encode(errors="replace")
    if problem.is_interactive:
        for sample in problem.samples:
            statement += _code_block(sample.input) + _code_block(sample.answer)
    return statement


def _code_block(text: bytes) -> bytes:
    return b"\n```\n" + text + b"```\n"


def _settings_toml(problem: CompanionProblem) -> bytes:
    """Return the content of the problem's problem.toml, or of its file such as A.judge.toml."""
    text = (
        "format = 1\n"
        f"title = {toml_string(problem.title)}\n"
        f"url = {toml_string(problem.url)}\n"
        f"time_limit = {problem.limits.time!r}\n"
        f"memory_limit = {problem.limits.memory:.10g}\n"
    )
    return (text + named_files_toml(problem.files)).encode()


def _is_same_problem(settings_file: Path, problem: CompanionProblem) -> bool:
    """Return whether a settings file has the problem's URL, and so was written for the problem."""
    try:
        settings = Settings.load(settings_file)
        # A file without a URL must not match a problem whose URL is empty.
        return settings.text("url", default="-") == problem.url
    except (UsageError, OSError):
        return False
