"""The marks of a class as files: a CSV that a spreadsheet opens safely, and a page."""

import csv
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from judge.commands.grade import exam_report, report
from judge.commands.grade.exam import Exam
from judge.commands.grade.results import Grading, Row
from judge.model.words import points
from judge.ui.files import replacing
from judge.ui.page import write_page
from judge.ui.plain import one_line

_COLUMNS = ("student", "solution", "verdict", "passed", "total", "language", "failed_test")
# In many countries Excel starts a new cell at each semicolon, whatever the quotes say.
_BEFORE_A_FORMULA = re.compile(r"""(?:\A|(?<=;))(?=[\s"]*[-+=@－＋＝＠])""")


def _as_text(cell: object) -> str:
    return _BEFORE_A_FORMULA.sub("'", one_line(str(cell)))


def _write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    # Without the byte order mark, Excel reads the file in the system's code page.
    with replacing(path, "utf-8-sig") as file:
        csv.writer(file).writerows(map(_as_text, row) for row in rows)


def write_csv(path: Path, grading: Grading) -> None:
    total, scored = len(grading.tests), grading.scored

    def cells(row: Row) -> tuple[object, ...]:
        marks = (row.student, row.solution, row.verdict, row.passed, total, row.language)
        failure = (row.failed_test, report.reason(row))
        score = [points(row.score or 0)] if scored else []
        return (*marks, *failure, *score, *(row.verdicts or [""] * total))

    headings = (*_COLUMNS, "detail", *(["score"] if scored else []), *grading.tests)
    _write_rows(path, chain([headings], map(cells, grading.rows)))


def write_exam_csv(path: Path, exam: Exam) -> None:
    names = [grading.problem for grading in exam.gradings]
    rows = [["student", "rank", "total", *names, *(f"{name} verdict" for name in names)]]
    for student, own, total, rank in exam.students:
        scores = (points(row.score or 0) for row in own)
        verdicts = (row.verdict if row.handed_in else "" for row in own)
        rows.append([student, str(rank), points(total), *scores, *verdicts])
    _write_rows(path, rows)


def write_exam_html(path: Path, exam: Exam) -> None:
    write_page(
        path, "commands/grade/exam.html", title="Exam results", exam=exam, report=exam_report
    )


def write_html(path: Path, grading: Grading) -> None:

    title = f"Marks for {grading.problem}" if grading.problem else "Marks"
    write_page(path, "commands/grade/page.html", title=title, grading=grading, report=report)
