"""Finds the tests that lie beside a solution, in a folder that several problems may share."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from judge.files import naming
from judge.files.testfiles import FoundTests, is_blank, list_files, pair_files
from judge.model.errors import UsageError
from judge.model.words import natural_key, some_of

_MAX_NAMED = 5
# Where a problem's name can end in that of a test: A_1, A1 and A.in, but not AB or 10 for 1.
_BOUNDARY = re.compile(r"(?=[\W_])|(?<=\D)(?=\d)|$")
# A contest's problems differ in a last letter or a long number: A, 1850A, abc300_a, P1001.
_CONTEST_NAME = re.compile(r"(?P<contest>|.*[\d_-])[a-z]|(?P<site>\D*)\d{3,}")

Places = dict[str, list[str]]  # the files by their folder: "test", "tests", or "" for this one


def read_beside(solution: Path, is_source: Callable[[Path], object]) -> FoundTests:
    """Reads a solution's tests in its own folder, and in `test/` or `tests/` there."""
    folder = solution.parent
    places = {
        entry.name: list_files(entry)
        for entry in sorted(folder.iterdir())
        if entry.name.lower() in ("test", "tests") and entry.is_dir()
    } | {"": list_files(folder, deep=False)}
    rest = (Path(path) for path in places[""] if not _is_test_file(path))
    notes = _keep_own(solution, {path.stem.lower() for path in rest if is_source(path)}, places)
    notes += _drop_half_empty_scratch(folder, places)
    here = pair_files(folder, places.pop(""))
    found = {name: pair_files(folder / name, paths) for name, paths in places.items()}
    notes += [note for part in (here, *found.values()) for note in part.notes]
    found = {name: part for name, part in found.items() if part.tests or part.faults}
    # Beside a folder of tests, a lone in.txt is somebody's scratch file.
    if not found or any(test.answer for test in here.tests):
        found[""] = here
    merged = FoundTests(notes=notes)
    for name, part in found.items():
        prefix = f"{name}/" if name and len(found) > 1 else ""
        merged.tests += [replace(test, name=prefix + test.name) for test in part.tests]
        merged.faults += part.faults
    merged.tests.sort(key=lambda test: natural_key(test.name))
    return merged


def _is_test_file(path: str) -> bool:
    return bool((parsed := naming.read(path)) and not parsed.tentative)


def _keep_own(solution: Path, stems: set[str], places: Places) -> list[str]:
    """Removes the files that are named for another problem, and returns a note if there were any.

    A test that is named for no problem stays, as it may be the one that fails.
    """
    stem = solution.stem.lower()
    if not stems - {stem} and not _CONTEST_NAME.fullmatch(stem):
        return []
    stems = stems | {stem}
    owners = {path: _owner(path, stems, stem) for paths in places.values() for path in paths}
    problems = {owner for path, owner in owners.items() if _is_test_file(path)}
    own = _longest_start(stem, problems - {""})  # A_slow.cpp is a solution of A
    others = sorted(problems - {"", own}, key=natural_key)
    listed = some_of([_as_spelt(name, owners) for name in others], _MAX_NAMED)
    if not own and len(others) > 1 and problems <= stems:
        raise UsageError(
            f"The tests beside {solution.name} are named for other problems ({listed})."
            " To run them all, use --tests."
        )
    only_numbers = own.isdigit() and "" in problems  # 1.cpp and 2.cpp, with the tests 1, 2 and 3
    if not own or not others or only_numbers:
        return []
    for paths in places.values():
        paths[:] = [path for path in paths if owners[path] not in others]
    return [f"Using the tests named for {solution.stem[: len(own)]}, and not those for {listed}."]


def _as_spelt(name: str, paths: Collection[str]) -> str:
    return next(
        (path[: len(name)] for path in sorted(paths) if path.lower().startswith(name)), name
    )


def _longest_start(text: str, names: Collection[str]) -> str:
    starts = (text[: end.start()] for end in _BOUNDARY.finditer(text))
    return max((start for start in starts if start in names), key=len, default="")


def _owner(path: str, stems: set[str], own: str) -> str:
    """The problem that a file is named for: one that has a source, or one named like `own`."""
    parsed = naming.read(path)
    name = parsed.name.lower() if parsed else ""
    if owner := _longest_start(path.lower(), stems) or _longest_start(name, stems):
        return owner
    # B_1 is for a problem with no source yet, but b alone may be one of the tests a, b and c.
    ours, theirs = (_CONTEST_NAME.fullmatch(text) for text in (own, name[: len(own)]))
    alike = ours and theirs and ours.groups() == theirs.groups()
    numbered = len(name) > len(own) and _BOUNDARY.match(name, len(own))
    return name[: len(own)] if alike and numbered else ""


def _drop_half_empty_scratch(folder: Path, places: Places) -> list[str]:
    """Removes input.txt and output.txt if just one has text, and returns a note if it did."""
    scratch = sorted(filter(naming.is_scratch, places[""]))
    blank = [path for path in scratch if is_blank(folder / path)]
    if len(scratch) != 2 or len(blank) != 1:
        return []
    parsed = naming.read(blank[0])
    others = (path for paths in places.values() for path in paths if path not in scratch)
    if parsed and parsed.role == "input" and not any(map(_is_test_file, others)):
        return []  # a problem with no input
    places[""] = [path for path in places[""] if path not in scratch]
    return [f"{' and '.join(scratch)} were not used, as {blank[0]} is empty."]
