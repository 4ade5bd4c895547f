"""Reads the score that a checker gives for one test."""

import math
import re
from typing import NamedTuple

from judge.model.words import shortened

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
LEMON_POINTS = 100  # for a test that is not worth a whole number of its own
_PARTIALLY = re.compile(r"^partially correct \((\d+)\)", re.MULTILINE)
_POINTS = re.compile(rf"^points ({NUMBER})(?: |$)", re.MULTILINE)


class BadScore(Exception):
    """The message is the end of a sentence about the checker."""


class Report(NamedTuple):
    """All that a checker has said."""

    exit_code: int
    stdout: str
    stderr: str
    files: dict[str, str]  # those of its score files that it has written
    worth: float | None  # the test's points, if the problem has scores


class Award(NamedTuple):
    accepted: bool
    points: float | None


def _number(text: str, most: float) -> float:
    word = text.strip().partition("\n")[0].strip()
    if not re.fullmatch(NUMBER, word) or not 0 <= float(word) <= min(most, 1e300):
        wanted = f"from 0 to {most:g}" if math.isfinite(most) else "of 0 or more"
        raise BadScore(f"must give a score {wanted}, not '{shortened(word, 40)}'")
    return float(word)


def _out_of(text: str, full: float, report: Report) -> Award:
    """Only a full score is an accepted output."""
    share = _number(text, full) / full
    return Award(share == 1, None if report.worth is None else share * report.worth)


def _points(report: Report) -> re.Match[str] | None:
    """What `quitp` printed. It exits with 7 or, when built for some other judges, with 0."""
    return _POINTS.search(report.stderr) if report.exit_code in (0, 7) else None


def testlib(report: Report) -> Award | None:
    """`_pc(n)` is a percentage. `quitp(x)` is a fraction up to 1, and a percentage above."""
    if match := _PARTIALLY.search(report.stderr):
        return _out_of(match[1], 100, report)
    match = _points(report)
    return _out_of(match[1], 1 if float(match[1]) <= 1 else 100, report) if match else None


def polygon(report: Report) -> Award | None:
    """`quitp(x)` gives x of the test's own points."""
    if not (match := _points(report)):
        return testlib(report)
    if report.worth is None:
        raise BadScore("gave points, and the problem has none")
    if not report.worth:  # a sample, for which nothing says what a full score is
        return Award(_number(match[1], math.inf) > 0, 0)
    return _out_of(match[1], report.worth, report)


def polygon_percent(report: Report) -> Award | None:
    match = _points(report)
    return _out_of(match[1], 100, report) if match else testlib(report)


def cms(report: Report) -> Award:
    return _out_of(report.stdout, 1, report)


def lemon_points(worth: float | None) -> int:
    """The full score that a checker for Lemon is told."""
    return int(worth) if worth and float(worth).is_integer() else LEMON_POINTS


def lemon(report: Report) -> Award:
    return _out_of(report.files.get("score", ""), lemon_points(report.worth), report)


def kattis(report: Report) -> Award | None:
    """The output is accepted whatever it scores."""
    worth, files = report.worth, report.files
    if worth is None or (not files and math.isfinite(worth)):
        return None
    if len(files) > 1:
        raise BadScore("wrote both score.txt and score_multiplier.txt")
    if "score.txt" in files:
        # A test's share of its group, such as a third, may have been rounded up.
        return Award(True, min(worth, _number(files["score.txt"], worth + 1e-6)))
    if not math.isfinite(worth):
        raise BadScore("must write score.txt, as the test has no points of its own")
    return Award(True, _number(files["score_multiplier.txt"], 1) * worth)
