"""Pairs inputs and answers into tests, and says why a file can't be part of one.

Paths are strings here. They are relative to the folder of tests, with `/` between their parts.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from judge.files import naming, text
from judge.files.checks import MAX_TESTS, shown, too_many_files_error, why_unreadable
from judge.files.naming import ParsedName, Role
from judge.model.problem import TestCase
from judge.model.translation import translate, translate_as
from judge.model.words import each_of, natural_key, some_of

# A compiled program starts with one of these: the first on Linux, and the second on macOS.
_EXECUTABLE_SIGNATURES = (b"\x7fELF", b"\xcf\xfa\xed\xfe")


@dataclass
class FoundTests:
    """The tests of a folder in natural order, including those that have no answer."""

    tests: list[TestCase] = field(default_factory=list)
    # Each fault is a message about files that look like a test, but can't be used as one.
    faults: list[str] = field(default_factory=list)
    # Each note tells the user of files that were left out, which is not an error.
    notes: list[str] = field(default_factory=list)
    # These are the names of tests, and of folders of tests, that are there and are not run.
    left_out: list[str] = field(default_factory=list)
    # These are the test names, in lower case, of the files that made no test.
    unpaired_names: set[str] = field(default_factory=set)

    def faults_with_answers_needed(self) -> list[str]:
        """Return the faults, and one more for each test that has no answer."""
        return self.faults + [
            translate("{file} has no answer file beside it", file=shown(test.input))
            for test in self.tests
            if test.answer is None
        ]


class _TestFile(NamedTuple):
    """A file that may be part of a test, with what its path says about it."""

    path: str
    parsed: ParsedName


def pair_files(folder: Path, paths: Iterable[str]) -> FoundTests:
    """Make tests of the files of a folder that have these paths."""
    folder = Path(os.path.abspath(folder))
    files_by_lower_name: dict[str, list[_TestFile]] = {}
    unused_paths = []
    for path in _without_blank_scratch_files(folder, list(paths)):
        if parsed := naming.read(path):
            files_by_lower_name.setdefault(parsed.name.lower(), []).append(_TestFile(path, parsed))
        else:
            unused_paths.append(path)
    if len(files_by_lower_name) > 2 * MAX_TESTS:
        raise too_many_files_error(folder)

    found = FoundTests()
    for files_of_one_name in files_by_lower_name.values():
        for name, files in _split_into_tests(files_of_one_name).items():
            files = [file for file in files if not _is_compiler_output(folder, file)]
            if _is_meant_as_test(files):
                _add_test_or_fault(folder, name, files, found)
            else:
                unused_paths += [file.path for file in files]
    _add_loose_pairs(folder, unused_paths, found)
    if len(found.tests) > MAX_TESTS:
        raise too_many_files_error(folder)

    found.unpaired_names = files_by_lower_name.keys() - {test.name.lower() for test in found.tests}
    found.tests.sort(key=lambda test: natural_key(test.name))
    found.faults.sort(key=natural_key)
    return found


def _without_blank_scratch_files(folder: Path, paths: list[str]) -> list[str]:
    """Leave out an empty input.txt or output.txt, unless its partner has something in it."""
    scratch_paths = [path for path in paths if naming.is_scratch(path)]
    blank_paths = {path for path in scratch_paths if text.is_blank(folder / path)}
    filled_files = (naming.read(path) for path in scratch_paths if path not in blank_paths)
    filled_roles = {parsed.role for parsed in filled_files if parsed}
    if len(filled_roles) == 1:
        return paths
    return [path for path in paths if path not in blank_paths]


def _split_into_tests(files: list[_TestFile]) -> dict[str, list[_TestFile]]:
    """Share out the files of one test name among tests, and return each test's files by its name.

    Usually all the files make one test. But `a.in` and `A.in`, or `1.in` and `input1.txt`, are
    two tests if each has an answer that is named in the same way.
    """
    files_by_name_and_scheme: dict[tuple[str, int], list[_TestFile]] = {}
    for file in sorted(files):
        key = (file.parsed.name, file.parsed.scheme)
        files_by_name_and_scheme.setdefault(key, []).append(file)
    subsets = list(files_by_name_and_scheme.values())
    if len(subsets) == 1 or not all(_has_both_roles(subset) for subset in subsets):
        return {_first_input_or_file(files).parsed.name: sorted(files)}
    files_by_test: dict[str, list[_TestFile]] = {}
    for subset in subsets:
        input_file = _first_input_or_file(subset)
        is_name_taken = input_file.parsed.name in files_by_test
        name = input_file.path if is_name_taken else input_file.parsed.name
        files_by_test[name] = subset
    return files_by_test


def _first_input_or_file(files: list[_TestFile]) -> _TestFile:
    return next((file for file in files if file.parsed.role == "input"), files[0])


def _has_both_roles(files: list[_TestFile]) -> bool:
    return {file.parsed.role for file in files} == {"input", "answer"}


def _is_meant_as_test(files: list[_TestFile]) -> bool:
    """Return whether the files are a pair, or one of them has a name that only a test has."""
    return _has_both_roles(files) or any(not file.parsed.tentative for file in files)


def _add_test_or_fault(folder: Path, name: str, files: list[_TestFile], found: FoundTests) -> None:
    """Add to `found` the test that these files make, or the reason why they can't make one."""
    inputs = _candidates_for_role(folder, files, "input")
    answers = _candidates_for_role(folder, files, "answer")
    fault = _fault_in_candidates(inputs, "input", name)
    fault = fault or _fault_in_candidates(answers, "answer", name)
    if fault:
        found.faults.append(fault)
    elif not inputs:
        found.faults.append(translate("{file} has no input file beside it", file=shown(answers[0])))
    else:
        found.tests.append(TestCase(name, inputs[0], answers[0] if answers else None))


def _candidates_for_role(folder: Path, files: list[_TestFile], role: Role) -> list[Path]:
    """Return the files that have a role. A tentative file counts only if there is no other."""
    with_role = [file for file in files if file.parsed.role == role]
    certain = [file for file in with_role if not file.parsed.tentative]
    return [folder / file.path for file in certain or with_role]


def _fault_in_candidates(candidates: list[Path], role: Role, test_name: str) -> str | None:
    """Return a message if one of the files can't be read, or if they don't hold the same text."""
    for path in candidates:
        if fault := why_unreadable(path):
            return fault
    if len(candidates) > 1 and len({text.fingerprint(path) for path in candidates}) > 1:
        files = each_of([shown(path) for path in candidates])
        if role == "input":
            return translate(
                "{files} are both the input of test '{name}', and they differ",
                files=files,
                name=test_name,
            )
        return translate(
            "{files} are both the answer of test '{name}', and they differ",
            files=files,
            name=test_name,
        )
    return None


def _add_loose_pairs(folder: Path, unused_paths: list[str], found: FoundTests) -> None:
    """Add to `found` a test for each loose pair of data files, and a note for the other pairs."""
    taken_names = {test.name.lower() for test in found.tests}
    doubtful_pairs = []
    for pair in naming.find_loose_pairs(unused_paths):
        if _is_executable(folder / pair.input) or _is_executable(folder / pair.answer):
            continue
        if not pair.looks_like_data:
            doubtful_pairs.append(
                each_of([shown(folder / pair.input), shown(folder / pair.answer)])
            )
            continue
        name = pair.answer if pair.name.lower() in taken_names else pair.name
        taken_names.add(name.lower())
        files = [
            _TestFile(pair.input, ParsedName("input", name, naming.DEFAULT_SCHEME)),
            _TestFile(pair.answer, ParsedName("answer", name, naming.DEFAULT_SCHEME)),
        ]
        _add_test_or_fault(folder, name, files, found)
    if doubtful_pairs:
        listed = some_of(doubtful_pairs, translate_as("between pairs of files", "; "))
        found.notes.append(
            translate(
                "Not used: {files}. To make a test, end the names in .in and .out.", files=listed
            )
        )


def _is_compiler_output(folder: Path, file: _TestFile) -> bool:
    """Return whether a file such as `a.out`, or one with no extension, is a compiled program."""
    return file.parsed.tentative and _is_executable(folder / file.path)


def _is_executable(path: Path) -> bool:
    """Return whether a file holds machine code. Its permission to be run doesn't matter."""
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(4) in _EXECUTABLE_SIGNATURES
