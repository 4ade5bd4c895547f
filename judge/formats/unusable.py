"""Finds the programs of a package that were written for another machine."""

import re

from judge.languages.table import NATIVE
from judge.model.program import Program


def why_unusable(program: Program) -> str | None:
    """Why a program of the package would be judged wrongly here, if it would."""
    source = program.files.get(program.main, b"")
    if program.language is NATIVE and not source.startswith(b"#!"):
        return f"{program.name} is a compiled binary, not a source."
    if program.language.family == "python" and _is_python_2(source):
        return f"{program.name} is written in Python 2, which judge can't run."
    return None


def _is_python_2(source: bytes) -> bool:
    if shebang := re.match(rb"#!.*(?:python|pypy)([23])", source):
        return shebang[1] == b"2"
    code = re.sub(rb'(?s)""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*', b"", source)
    old_names = set(re.findall(rb"\b(raw_input|xrange)\(", code))
    old_names -= set(re.findall(rb"\b(raw_input|xrange) *=", code))
    return bool(old_names or re.search(rb"(?m)(?:^|:)[ \t]*print[ \t]+[\w\"']", code))
