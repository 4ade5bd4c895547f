"""Reads the tests that the CPH editor extension keeps for a source."""

import re
from collections.abc import Callable
from pathlib import Path

from judge.files.checks import MAX_TESTS, check_input_file, shown
from judge.files.settings import Settings
from judge.files.testfiles import FoundTests
from judge.files.text import read_text
from judge.model.errors import UsageError
from judge.model.problem import MAX_MIB, MAX_SECONDS, Limits, TestCase

FOLDER = ".cph"


def file_for(source: Path) -> Path | None:
    """CPH's file for a source. Its name has a hash of the path, which is stale after a move."""
    pattern = re.compile(rf"\.{re.escape(source.name)}_[\da-f]{{32}}\.prob")
    files = sorted(f for f in (source.parent / FOLDER).glob(".*") if pattern.fullmatch(f.name))
    if len(files) < 2:
        return next(iter(files), None)
    import hashlib

    digest = hashlib.md5(bytes(source), usedforsecurity=False).hexdigest()
    if not (own := next((file for file in files if digest in file.name), None)):
        raise UsageError(f"{shown(files[0])} and {files[1].name} are both for it; remove one.")
    return own


def read(file: Path, temporary: Callable[[], Path]) -> tuple[FoundTests, Limits]:
    """Gives the tests, as files in a folder from `temporary`, and the limits."""
    import json

    try:
        kept = json.loads(read_text(check_input_file(file)))
        pairs = [(test["input"].encode(), test["output"].encode()) for test in kept["tests"]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UsageError(f"{shown(file)} is not JSON with 'tests', as CPH writes it.") from None
    if len(pairs) > MAX_TESTS:
        raise UsageError(f"{shown(file)} has over {MAX_TESTS:,} tests, which is the limit.")
    settings, default = Settings({k: v for k, v in kept.items() if v}, file), Limits()
    limits = Limits(
        settings.number("timeLimit", default.time * 1000, MAX_SECONDS * 1000) / 1000,
        settings.number("memoryLimit", default.memory, MAX_MIB),
    )
    found, folder = FoundTests(), temporary()
    if kept.get("interactive") is True:
        found.notes.append("CPH's samples were not used, as the problem is interactive.")
        return found, limits
    for number, (given, answer) in enumerate(pairs, 1):
        if not answer.strip():
            found.notes.append(f"CPH's test {number} was not used, as it has no expected output.")
            continue
        test = TestCase(f"cph-{number}", folder / f"{number}.in", folder / f"{number}.out")
        test.input.write_bytes(given)
        test.input.with_suffix(".out").write_bytes(answer)
        found.tests.append(test)
    return found, limits
