"""Reads what compilers and runtimes print: the first error, warnings, and places in a source."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge.model.program import Program

_MAX_WARNINGS = 50
_ERROR = re.compile(
    r"(?:\S.*?: )?(?:fatal )?error(?:\[\w+\])?: (?!ld returned|aborting due|could not compile)(.*)"
    r"|.*(undefined reference to .*|multiple definition of .*|relocation truncated to fit.*)"
    r"|\S+\.go:\d+:\d+: (.*)"
)
# The quoted source and its carets, in the layouts of GCC, Clang, javac and rustc.
_QUOTATION = re.compile(r"\s|\d+ +\|")
_WARNING = re.compile(r"^(.+?):(\d+):(?:\d+:)? warning: (.*?)(?: \[-W([\w+-]+)=?\d?\])?$", re.M)
_REAL_FAULTS = (
    *("return-type", "format", "format-extra-args", "uninitialized", "maybe-uninitialized"),
    *("sometimes-uninitialized", "overflow", "div-by-zero", "return-local-addr"),
    *("aggressive-loop-optimizations", "shift-count-overflow"),
)
_PLACE = re.compile(r"""File "([^"\n]+)", line (\d+)|([^\s():'"][^\n():'"]*\.\w+):(\d+)""")


class FirstError(NamedTuple):
    text: str  # without its place
    lines: list[str]  # as the compiler wrote it, with the source that it quotes
    more: int  # errors after it


def first_error(message: str) -> FirstError | None:
    lines = message.split("\n")
    errors = [(n, match) for n, line in enumerate(lines) if (match := _ERROR.fullmatch(line))]
    if not errors:
        return None
    (start, match), end = errors[0], errors[0][0] + 1
    while end < len(lines) and _QUOTATION.match(lines[end]):
        end += 1
    return FirstError(match[match.lastindex or 0], lines[start:end], len(errors) - 1)


def asks_for_warnings(flags: Iterable[str]) -> bool:
    return any(re.match(r"-W(?![lap],|no-)|-pedantic|-Xlint", flag) for flag in flags)


def warnings_in(printed: str, program: Program) -> list[str]:
    """The warnings on a program's own files that point to real faults, or all that it asked for."""
    wanted = asks_for_warnings(program.language.flags)
    found = (
        f"{file}:{line}: {text}"
        for file, line, text, kind in _WARNING.findall(printed)
        if own_file(file, program) and (wanted or kind in _REAL_FAULTS)
    )
    return list(dict.fromkeys(found))[:_MAX_WARNINGS]


def own_file(path: str, program: Program) -> str | None:
    """The program's file that a message means by this path, if it is one of them."""
    if path.startswith(("/usr/include/", "/usr/lib/")):
        return None
    ends = (name for name in program.files if re.search(rf"(?:^|[/ ]){re.escape(name)}$", path))
    return max(ends, key=len, default=None)


def places_in(text: str, program: Program) -> Iterator[tuple[str, int]]:
    """The lines of a program that a message names, in the order of the message."""
    for match in _PLACE.finditer(text):
        if file := own_file(match[1] or match[3], program):
            yield file, int(match[2] or match[4])
