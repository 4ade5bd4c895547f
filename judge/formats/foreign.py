"""Finds the programs in another judge's package that would be judged wrongly here."""

import contextlib
import re
from collections.abc import Iterable
from pathlib import Path

from judge.languages.sources import read_program
from judge.languages.table import NATIVE, Languages
from judge.model.errors import UsageError


def unusable_programs(paths: Iterable[Path], languages: Languages) -> dict[Path, str]:
    """Gives the reason for each of these programs that must not be run."""
    reasons = {}
    for path in paths:
        if (language := languages.by_extension(path)) and not language.interpreted:
            continue
        with contextlib.suppress(UsageError, OSError):  # whoever needs the program reports that
            program = read_program(path, languages)
            source = program.files.get(program.main, b"")
            if program.language is NATIVE and not source.startswith(b"#!"):
                reasons[path] = f"{path.name} is a compiled binary, not a source."
            elif program.language.family == "python" and _is_python_2(source):
                reasons[path] = f"{path.name} is written in Python 2, which judge can't run."
    return reasons


def _is_python_2(source: bytes) -> bool:
    if shebang := re.match(rb"#!.*(?:python|pypy)([23])", source):
        return shebang[1] == b"2"
    code = re.sub(rb'(?s)""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*', b"", source)
    old_names = set(re.findall(rb"\b(raw_input|xrange)\(", code))
    old_names -= set(re.findall(rb"\b(raw_input|xrange) *=", code))
    return bool(old_names or re.search(rb"(?m)(?:^|:)[ \t]*print[ \t]+[\w\"']", code))
