"""What all reports of a class say in the same words."""

import re

from judge.commands.grade.results import FailedTest, Grading, Row
from judge.model.verdict import Verdict
from judge.model.words import pluralize, shortened
from judge.ui.plain import one_line

_ERROR = re.compile(r"\b(?:\w*Error|error(?:\[\w+\])?): .*|undefined reference to .*")
_MAX_REASON_LENGTH = 200


def reason(row: Row) -> str:
    """One line. Of a compiler's message, that is the first error without its place."""
    error = _ERROR.search(row.detail) if row.verdict is Verdict.CE and row.language else None
    return shortened(one_line(error[0] if error else row.detail.strip()), _MAX_REASON_LENGTH)


def tally(test: FailedTest) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in test.verdicts.most_common())


def notes(grading: Grading) -> tuple[str, ...]:
    return grading.notes + ("The submissions were not isolated.",) * (not grading.isolated)


def judge_errors(grading: Grading) -> list[str]:
    return [
        f"{pluralize(count, 'submission')} could not be judged in full: {error}"
        for error, count in grading.judge_errors.most_common(5)
    ]
