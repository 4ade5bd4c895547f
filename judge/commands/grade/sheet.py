"""The marks as a CSV file that a spreadsheet opens safely."""

import csv
import re
from pathlib import Path

from judge.commands.grade import wording
from judge.commands.grade.results import Grading
from judge.ui.files import replacing
from judge.ui.plain import one_line

_COLUMNS = ("student", "solution", "verdict", "passed", "total", "language", "failed_test")
# In many countries Excel starts a new cell at each semicolon, whatever the quotes say.
_BEFORE_A_FORMULA = re.compile(r"""(?:\A|(?<=;))(?=[\s"]*[-+=@－＋＝＠])""")


def _inert(cell: object) -> str:
    return _BEFORE_A_FORMULA.sub("'", one_line(str(cell)))


def write_sheet(path: Path, grading: Grading) -> None:
    total = len(grading.tests)
    # Without the byte order mark, Excel takes the file for the system's code page.
    with replacing(path, "utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, (*_COLUMNS, "detail", *grading.tests)))
        for row in grading.rows:
            marks = (row.student, row.solution, row.verdict, row.passed, total, row.language)
            failure = (row.failed_test, wording.reason(row))
            writer.writerow(map(_inert, (*marks, *failure, *(row.verdicts or [""] * total))))
