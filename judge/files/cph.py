"""Reads the tests that CPH (Competitive Programming Helper, an editor extension) keeps."""

import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from judge.files.checks import MAX_TESTS, check_input_file, shown
from judge.files.pairing import FoundTests
from judge.files.settings import Settings
from judge.files.text import read_text
from judge.model.errors import UsageError
from judge.model.problem import MAX_MIB, MAX_SECONDS, Comparison, Limits, Overrides, TestCase
from judge.model.translation import translate

_COMPARED_AS_IN_CPH = Overrides(comparison=Comparison("stripped"))


class _CphTest(NamedTuple):
    input: bytes
    answer: bytes


def file_for(source: Path, cph_folder: Path) -> Path | None:
    """Return CPH's file for a source, if there is one.

    The file is named `.cph/.SOURCE_HASH.prob`, with a hash of the source's full path. That hash
    is wrong once the folder has been moved, so it is used only to choose between several files.
    """
    pattern = re.compile(rf"\.{re.escape(source.name)}_[\da-f]{{32}}\.prob")
    hidden_files = cph_folder.glob(".*")
    files = sorted(file for file in hidden_files if pattern.fullmatch(file.name))
    if not files:
        return None
    if len(files) == 1:
        return files[0]
    path_hash = hashlib.md5(bytes(source), usedforsecurity=False).hexdigest()
    for file in files:
        if path_hash in file.name:
            return file
    raise UsageError(
        translate(
            "{first} and {second} are both for this solution; remove one.",
            first=shown(files[0]),
            second=files[1].name,
        )
    )


def read(file: Path, new_temporary_folder: Callable[[], Path]) -> tuple[FoundTests, Limits]:
    """Return the tests and the limits in CPH's file. The tests go to a temporary folder."""
    try:
        values = json.loads(read_text(check_input_file(file)))
        tests = [
            _CphTest(test["input"].encode(), test["output"].encode()) for test in values["tests"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UsageError(
            translate("{file} is not JSON with 'tests', as CPH writes it.", file=shown(file))
        ) from None
    if len(tests) > MAX_TESTS:
        raise UsageError(
            translate(
                "{file} has over {limit:,} tests, which is the limit.",
                file=shown(file),
                limit=MAX_TESTS,
            )
        )
    limits = _read_limits(values, file)
    if values.get("interactive") is True:
        note = translate("CPH's samples were not used, as the problem is interactive.")
        return FoundTests(notes=[note]), limits
    found = _write_tests(tests, new_temporary_folder())
    if checker := str(values.get("customCheckerPath") or "").strip():
        # A hidden file may have come from anybody, so the program that it names is not run.
        found.notes.append(
            translate(
                "CPH's checker {name} was not used. To use it, give it to --checker, with"
                " --checker-style cph.",
                name=checker,
            )
        )
    return found, limits


def _read_limits(values: dict[str, Any], file: Path) -> Limits:
    # A limit of 0 or null means that none was set.
    settings = Settings({key: value for key, value in values.items() if value}, file)
    default = Limits()
    milliseconds = settings.number("timeLimit", default.time * 1000, MAX_SECONDS * 1000)
    memory_mib = settings.number("memoryLimit", default.memory, MAX_MIB)
    return Limits(time=milliseconds / 1000, memory=memory_mib)


def _write_tests(tests: list[_CphTest], folder: Path) -> FoundTests:
    found = FoundTests()
    for number, test in enumerate(tests, 1):
        if not test.answer.strip():
            found.notes.append(
                translate("CPH's test {number} was not used, as it has no answer.", number=number)
            )
            continue
        input_file = folder / f"{number}.in"
        answer_file = folder / f"{number}.out"
        input_file.write_bytes(test.input)
        answer_file.write_bytes(test.answer)
        found.tests.append(TestCase(f"cph-{number}", input_file, answer_file, _COMPARED_AS_IN_CPH))
    return found
