"""Stores a problem from the browser, in a workspace or a plain folder. Nothing is overwritten."""

import os
import re
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from judge.commands.workspace.companion import CompanionProblem
from judge.commands.workspace.scaffold import create_problem, toml_string
from judge.files import changes, naming
from judge.files.beside import SETTINGS_ENDING
from judge.files.settings import Settings
from judge.formats.workspace import Workspace
from judge.languages import config
from judge.model.errors import UsageError

# "A. Sum", "B1 - Easy" and "P1001 A+B", but not "A Simple Problem".
_LABEL = re.compile(r"([A-Z]\d?)(?=\s*[.:)–-]\s)|([A-Za-z]{0,4}\d{3,8}[A-Z]?\d?)(?=[.:]?\s)")
_DEFAULT_SOURCE = b"""\
#include <bits/stdc++.h>
using namespace std;

int main() {

    return 0;
}
"""


class Template(NamedTuple):
    text: bytes
    suffix: str


class Received(NamedTuple):
    id: str
    problem: CompanionProblem
    new: bool = False  # otherwise it was there already, and is left as it is
    submit: tuple[str, ...] = ()  # the arguments that judge it
    source_kept: bool = False


def read_template(folder: Path) -> Template:
    nearest = filter(None, (config.nearest_config(place) for place in (folder, Path.cwd())))
    path = config.template_in([config.user_config(), *config.nearest_last(nearest)])
    return Template(path.read_bytes(), path.suffix) if path else Template(_DEFAULT_SOURCE, ".cpp")


def into_workspace(root: Path, template: Template, problem: CompanionProblem) -> Received:
    for name in _names(problem):
        statement = f"# {problem.title}\n\n{problem.url}\n".encode(errors="replace")
        for given, answer in problem.samples if problem.interactive else ():
            statement += b"\n```\n" + given + b"```\n\n```\n" + answer + b"```\n"
        settings, source = (
            f"problems/{name}/problem.toml",
            f"solutions/{name}/main{template.suffix}",
        )
        files = _samples(problem, f"testdata/{name}/sample-") | {
            settings: _settings(problem),
            f"problems/{name}/statement.md": statement,
            source: template.text,
        }
        if create_problem(Workspace(root), name, files):
            return Received(name, problem, True, (os.path.relpath(root / source),))
        if _is_the_same(root / settings, problem):
            break
    return Received(name, problem)


def into_folder(folder: Path, template: Template, problem: CompanionProblem) -> Received:
    label = _LABEL.match(problem.title)
    with changes.locked(folder, writing=True):
        present = {name.lower() for name in os.listdir(folder)}
        tests = {parsed.name for parsed in map(naming.read, present) if parsed}
        for name in chain([label[0]] if label else [], _names(problem)):
            settings = f"{name}{SETTINGS_ENDING}"
            if _is_the_same(folder / settings, problem):
                return Received(name, problem)
            numbered = re.compile(rf"{re.escape(name.lower())}_\d+")
            if settings.lower() not in present and not any(map(numbered.fullmatch, tests)):
                break
        source = f"{name}{template.suffix}"
        kept = source.lower() in present
        files = _samples(problem, f"{name}_") | {settings: _settings(problem)}
        changes.apply(folder, f"receiving {name}", files, ())
        if not kept:
            with (folder / source).open("xb") as file:
                file.write(template.text)
    return Received(name, problem, True, (source,), kept)


def _names(problem: CompanionProblem) -> Iterator[str]:
    """Another problem of the same name gets a number after it."""
    return chain([problem.id], (f"{problem.id}-{number}" for number in count(2)))


def _samples(problem: CompanionProblem, prefix: str) -> dict[str, bytes]:
    # An interactive sample is a dialogue, which as a test would give wrong verdicts.
    numbered = enumerate(() if problem.interactive else problem.samples, 1)
    return {
        f"{prefix}{number}.{ending}": text
        for number, sample in numbered
        for ending, text in zip(("in", "out"), sample, strict=True)
    }


def _settings(problem: CompanionProblem) -> bytes:
    files = {"input_file": problem.files.input, "output_file": problem.files.output}
    return (
        f"format = 1\ntitle = {toml_string(problem.title)}\nurl = {toml_string(problem.url)}\n"
        f"time_limit = {problem.limits.time!r}\nmemory_limit = {problem.limits.memory:.10g}\n"
        + "".join(f"{key} = {toml_string(name)}\n" for key, name in files.items() if name)
    ).encode()


def _is_the_same(settings: Path, problem: CompanionProblem) -> bool:
    try:
        return Settings.load(settings).text("url", "-") == problem.url
    except (UsageError, OSError):
        return False
