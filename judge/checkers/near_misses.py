"""Tells when a wrong output differs from its answer only in letter case or in rounding."""

import re
from collections.abc import Callable
from pathlib import Path

from judge.checkers.builtin import compare
from judge.model.problem import Comparison
from judge.model.results import Difference, Excerpt
from judge.model.verdict import Verdict

_NUMBER = re.compile(r"[+-]?\d{1,15}(?:\.(\d*))?(?:[eE][+-]?\d{1,2})?")
_MAX_DECIMALS = 9
_MIN_DECIMALS_FOR_LAST_DIGIT = 4  # 1.5 for 1.6 is simply wrong


def differing_lines(difference: Difference | None) -> tuple[str, str]:
    """The answer's line and the output's, where they first differ."""

    def line(excerpt: Excerpt) -> str:
        return "".join(excerpt.lines[excerpt.line - excerpt.first_line :][:1])

    return (line(difference.expected), line(difference.actual)) if difference else ("", "")


def first_wrong_words(difference: Difference | None) -> tuple[str, str]:
    pairs = zip(*map(str.split, differing_lines(difference)), strict=False)
    return next(((wanted, got) for wanted, got in pairs if wanted != got), ("", ""))


def lenient_flag(
    output: Path, answer: Callable[[], Path], how: Comparison, difference: Difference
) -> str:
    """The flag with which the whole output is accepted, or "". The first difference suggests it."""
    wanted, got = first_wrong_words(difference)
    if wanted and wanted.lower() == got.lower():
        flag, lenient = "--ignore-case", how._replace(ignore_case=True)
    elif not how.tolerant and (decimals := _shared_decimals(wanted, got)):
        lenient = how._replace(absolute_tolerance=float(f"1e-{decimals}"))
        flag = f"--float-tolerance 1e-{decimals}"
    else:
        return ""
    return flag if compare(output, answer(), lenient).verdict is Verdict.AC else ""


def _shared_decimals(wanted: str, got: str) -> int:
    """How many decimals two numbers are rounded alike to, or 0 if rounding isn't the difference."""
    numbers = [match for word in (wanted, got) if (match := _NUMBER.fullmatch(word))]
    if len(numbers) < 2 or not re.search("[.eE]", wanted + got):
        return 0
    fewer, more = sorted(len(number[1] or "") for number in numbers)
    if float(wanted) == float(got):
        return _MAX_DECIMALS
    return min(fewer, _MAX_DECIMALS) if fewer < more or fewer >= _MIN_DECIMALS_FOR_LAST_DIGIT else 0
