"""The marks of a class as files: a CSV that a spreadsheet opens safely, and a page."""

import csv
import re
from pathlib import Path

from judge.commands.grade import report
from judge.commands.grade.results import Grading
from judge.ui.files import replacing
from judge.ui.page import write_page
from judge.ui.plain import one_line

_COLUMNS = ("student", "solution", "verdict", "passed", "total", "language", "failed_test")
# In many countries Excel starts a new cell at each semicolon, whatever the quotes say.
_BEFORE_A_FORMULA = re.compile(r"""(?:\A|(?<=;))(?=[\s"]*[-+=@－＋＝＠])""")


def _as_text(cell: object) -> str:
    return _BEFORE_A_FORMULA.sub("'", one_line(str(cell)))


def write_csv(path: Path, grading: Grading) -> None:
    total = len(grading.tests)
    # Without the byte order mark, Excel reads the file in the system's code page.
    with replacing(path, "utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerow(map(_as_text, (*_COLUMNS, "detail", *grading.tests)))
        for row in grading.rows:
            marks = (row.student, row.solution, row.verdict, row.passed, total, row.language)
            failure = (row.failed_test, report.reason(row))
            writer.writerow(map(_as_text, (*marks, *failure, *(row.verdicts or [""] * total))))


def write_html(path: Path, grading: Grading) -> None:

    title = f"Marks for {grading.problem}" if grading.problem else "Marks"
    write_page(path, "commands/grade/page.html", title=title, grading=grading, report=report)
