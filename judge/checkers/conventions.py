"""How a problem's own checker, interactor or validator is called, and what its exit code means."""

import re
from collections.abc import Callable
from typing import NamedTuple

from judge.checkers import awards
from judge.checkers.awards import Award, Report
from judge.model.verdict import Verdict
from judge.model.words import last_line, shortened

_OTHER_REJECTION = re.compile(
    r"(?:translate:)?(?:wrong[ _-]?(?:answer|output)|incorrect|WA|partial|presentation error)"
    r"(?:ly)?\b|(?:wrong|false|fail|no)\W*$|(?:output|answer) (?:isn't|is not) correct|答案错误",
    re.IGNORECASE,
)
# With words after it, a plain 0 may count the mistakes, as in "0 differences".
_SCORE = re.compile(
    rf"(?:(?:score|points|得分)\W*?)?({awards.NUMBER})(?:\s*/\s*\d+)?$"
    r"|(0[.,]\d+)(?:\s|$)|(0)\s+(?:wrong|WA)\b(?! answers)",
    re.IGNORECASE,
)


def _objects(line: str) -> bool:
    if score := _SCORE.match(line):
        return float(score[score.lastindex or 0].replace(",", ".")) < 1
    return bool(_OTHER_REJECTION.match(line))


def objection(report: Report) -> str:
    """What is wrong if a program that exits with 0 has printed a rejection, or else ""."""
    texts = (report.stdout, report.stderr)
    lines = (*(text.strip().partition("\n")[0].strip() for text in texts), *map(last_line, texts))
    if not (said := next(filter(_objects, lines), None)):
        return ""
    return (
        f"printed '{shortened(said, 40)}' but exited with 0, which means AC."
        " If it was written for another judge, name that with --checker-style"
    )


class Convention(NamedTuple):
    """All that differs between the judges that such programs are written for."""

    arguments: tuple[str, ...]  # of a checker or an interactor
    verdicts: dict[int, Verdict]  # by exit code; any other is JE
    read_score: Callable[[Report], Award | None] = awards.testlib
    score_at_any_exit: bool = False  # and not only after the exit code for AC
    legal: int = 0  # a validator's exit code for a legal input
    output_on_stdin: bool = False
    message_file: str = ""  # in the feedback folder; without it, the message is on stderr
    score_files: tuple[str, ...] = ()  # in the feedback folder
    group_flag: str = ""  # tells a validator the test's group
    crash_rejects: bool = False  # a validator that crashes has rejected the input
    among_own_files: bool = False  # a validator's working folder holds the files of its own
    may_raise_at_eof: bool = False  # an interactor need not expect the solution to fail


_TESTLIB = Convention(
    arguments=("{input}", "{output}", "{answer}"),
    # 4 is for extra output, and 8 for output that ends too soon.
    verdicts={0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE},
    score_at_any_exit=True,  # _pc(n) exits with n
    group_flag="--group",
    may_raise_at_eof=True,
)
CONVENTIONS = {
    "testlib": _TESTLIB,
    "polygon": _TESTLIB._replace(read_score=awards.polygon),
    "polygon-percent": _TESTLIB._replace(read_score=awards.polygon_percent),
    "kattis": Convention(
        arguments=("{input}", "{answer}", "{feedback}/"),
        verdicts={42: Verdict.AC, 43: Verdict.WA},
        read_score=awards.kattis,
        score_files=("score.txt", "score_multiplier.txt"),
        legal=42,
        output_on_stdin=True,
        message_file="judgemessage.txt",
        crash_rejects=True,
        among_own_files=True,
    ),
    "cms": Convention(
        arguments=("{input}", "{answer}", "{output}"),
        verdicts={0: Verdict.AC},
        read_score=awards.cms,
    ),
    "lemon": Convention(
        arguments=(
            *("{input}", "{output}", "{answer}"),
            *("{points}", "{feedback}/score", "{feedback}/message"),
        ),
        verdicts={0: Verdict.AC},
        read_score=awards.lemon,
        message_file="message",
        score_files=("score",),
    ),
    "hustoj": Convention(
        arguments=("{input}", "{answer}", "{output}"),
        verdicts={0: Verdict.AC} | dict.fromkeys(range(1, 256), Verdict.WA),
    ),
}
