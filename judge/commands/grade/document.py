"""The object that `grade --json` prints. A field may be added, and never changed."""

from judge.commands.grade.results import Grading
from judge.ui.documents import Document, limits_fields


def grading_document(grading: Grading) -> Document:
    return {
        "submissions": [
            {
                "solution": row.solution,
                "verdict": row.verdict,
                "passed": row.passed,
                "total": len(grading.tests),
                "detail": row.detail,
                "student": row.student,
                "language": row.language or None,
                "failed_test": row.failed_test or None,
                "verdicts": row.verdicts,
                "cpu_ms": round(row.cpu_ms, 3),
                "memory_kib": row.memory_kib,
                "judge_error": row.judge_error or None,
                "resumed": row.resumed,
            }
            for row in grading.rows
        ],
        "problem": grading.problem,
        "tests": grading.tests,
        **limits_fields(grading.limits),
        "totals": grading.totals,
        "failed_tests": {test.name: test.failures for test in grading.failed_tests},
        "resumed": grading.resumed,
        "isolated": grading.isolated,
        "notes": grading.notes,
        "interrupted": grading.interrupted,
    }
