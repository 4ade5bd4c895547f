"""How a problem's own checker, interactor or validator is called, and what its exit code means."""

import re
from collections.abc import Callable
from typing import NamedTuple

from judge.model.verdict import Verdict
from judge.model.words import last_line, shortened

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
# testlib's _pc(0) exits with 0, and so does any verdict when it is built for some other judges.
_TESTLIB_REJECTION = re.compile(r"^(?:partially correct \(|points [\d.]+(?: |$))", re.MULTILINE)
_OTHER_REJECTION = re.compile(
    r"(?:translate:)?(?:wrong[ _-]?(?:answer|output)|incorrect|WA|partial|presentation error)"
    r"(?:ly)?\b|(?:wrong|false|fail|no)\W*$|(?:output|answer) (?:isn't|is not) correct|答案错误",
    re.IGNORECASE,
)
# With words after it, a plain 0 may count the mistakes, as in "0 differences".
_SCORE = re.compile(
    rf"(?:(?:score|points|得分)\W*?)?({_NUMBER.pattern})(?:\s*/\s*\d+)?$"
    r"|(0[.,]\d+)(?:\s|$)|(0)\s+(?:wrong|WA)\b(?! answers)",
    re.IGNORECASE,
)
_LEMON_POINTS = 100

Finding = tuple[Verdict, str]  # with the end of a sentence about the program, if it is at fault


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0].strip()


def _by_exit_code(stdout: str, stderr: str, score: str) -> Finding:
    return Verdict.AC, ""


def _objects(line: str) -> bool:
    if score := _SCORE.match(line):
        return float(score[score.lastindex or 0].replace(",", ".")) < 1
    return bool(_OTHER_REJECTION.match(line))


def _unless_it_objects(stdout: str, stderr: str, score: str) -> Finding:
    """Accepts, unless the program printed a rejection and is made for another judge."""
    if _TESTLIB_REJECTION.search(stderr):
        return Verdict.WA, ""
    lines = (*(_first_line(text) for text in (stdout, stderr)), *map(last_line, (stdout, stderr)))
    if said := next(filter(_objects, lines), None):
        return Verdict.JE, (
            f"printed '{shortened(said, 40)}' but exited with 0, which means AC."
            " If it was written for another judge, name that with --checker-style"
        )
    return Verdict.AC, ""


def _by_score(text: str, full: float) -> Finding:
    score = _first_line(text)
    if not _NUMBER.fullmatch(score) or not 0 <= float(score) <= full:
        return Verdict.JE, f"must give a score from 0 to {full}, not '{shortened(score, 40)}'"
    return Verdict.AC if float(score) == full else Verdict.WA, ""


class Convention(NamedTuple):
    """All that differs between the judges that such programs are written for."""

    arguments: tuple[str, ...]  # of a checker or an interactor
    verdicts: dict[int, Verdict]  # by exit code; any other is JE
    # After the exit code for AC, the last word: from stdout, stderr and the score file.
    confirm: Callable[[str, str, str], Finding] = _unless_it_objects
    legal: int = 0  # a validator's exit code for a legal input
    output_on_stdin: bool = False
    message_file: str = ""  # in the feedback folder; without it, the message is on stderr
    score_file: str = ""  # in the feedback folder
    points_code: int | None = None  # the exit code that gives a score
    group_flag: str = ""  # tells a validator the test's group
    crash_rejects: bool = False  # a validator that crashes has rejected the input
    among_own_files: bool = False  # a validator's working folder holds the files of its own
    may_raise_at_eof: bool = False  # an interactor need not expect the solution to fail


CONVENTIONS = {
    "testlib": Convention(
        arguments=("{input}", "{output}", "{answer}"),
        # 4 is for extra output, and 8 for output that ends too soon.
        verdicts={0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE},
        points_code=7,
        group_flag="--group",
        may_raise_at_eof=True,
    ),
    "kattis": Convention(
        arguments=("{input}", "{answer}", "{feedback}/"),
        verdicts={42: Verdict.AC, 43: Verdict.WA},
        confirm=_by_exit_code,
        legal=42,
        output_on_stdin=True,
        message_file="judgemessage.txt",
        crash_rejects=True,
        among_own_files=True,
    ),
    "cms": Convention(
        arguments=("{input}", "{answer}", "{output}"),
        verdicts={0: Verdict.AC},
        confirm=lambda stdout, stderr, score: _by_score(stdout, 1),
    ),
    "lemon": Convention(
        arguments=(
            *("{input}", "{output}", "{answer}"),
            *(str(_LEMON_POINTS), "{feedback}/score", "{feedback}/message"),
        ),
        verdicts={0: Verdict.AC},
        confirm=lambda stdout, stderr, score: _by_score(score, _LEMON_POINTS),
        message_file="message",
        score_file="score",
    ),
    "hustoj": Convention(
        arguments=("{input}", "{answer}", "{output}"),
        verdicts={0: Verdict.AC} | dict.fromkeys(range(1, 256), Verdict.WA),
    ),
}
