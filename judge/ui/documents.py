"""The JSON writer, and the objects that several commands print.

Every key is written out, so that renaming a field can't change it. Keys are only ever added.
"""

import json
from typing import Any

from judge.model.problem import Limits
from judge.model.results import CaseResult, Diagnosis, FailingCase, Submission
from judge.model.scores import Score

Document = dict[str, Any]


def print_json(document: Document) -> None:
    print(json.dumps({"format": 1, **document}, default=str), flush=True)


def milliseconds(value: float | None) -> float | None:
    return None if value is None else round(value, 3)


def limits_fields(limits: Limits) -> Document:
    return {"time_limit": limits.time, "memory_limit": limits.memory, "output_limit": limits.output}


def case_document(case: CaseResult) -> Document:
    return {
        "name": case.name,
        "verdict": case.verdict,
        "cpu_ms": round(case.cpu_ms, 3),
        "wall_ms": round(case.wall_ms, 3),
        "memory_kib": case.memory_kib,
        "detail": case.detail,
        "hint": case.evidence.hint if case.evidence else "",
        "rerun": case.rerun,
        "checker_points": case.points,
        "own_limits": case.limits and limits_fields(case.limits),
    }


def score_fields(score: Score | None) -> Document:
    return {
        "score": score and score.points,
        "max_score": score and score.max_points,
        "score_is_lower_bound": bool(score and score.at_least),
    }


def subtask_documents(score: Score | None) -> list[Document]:
    return [
        {"name": own.name, "verdict": own.verdict, "score": own.score, "max_score": own.max_score}
        for own in (score.subtasks if score else ())
    ]


def submission_document(submission: Submission) -> Document:
    return {
        "verdict": submission.verdict,
        "detail": submission.detail,
        "cases": [case_document(case) for case in submission.cases],
        "problem": submission.problem,
        "solution": submission.solution,
        **limits_fields(submission.limits),
        **score_fields(submission.earned),
        "subtasks": subtask_documents(submission.earned),
        "failing_case": submission.failing_case and _failing_document(submission.failing_case),
        "diagnosis": diagnosis_document(submission.diagnosis),
        "warnings": submission.warnings,
        "notes": submission.notes,
        "interrupted": submission.interrupted,
    }


def diagnosis_document(diagnosis: Diagnosis | None) -> Document | None:
    if diagnosis is None:
        return None
    return {
        "message": diagnosis.message,
        "function": diagnosis.function,
        "line": diagnosis.line,
        "case": diagnosis.case,
        "file": diagnosis.file,
    }


def _failing_document(failing: FailingCase) -> Document:
    return {
        "first": failing.first,
        "last": failing.last,
        "total": failing.total,
        "input": failing.input,
        "expected": failing.expected,
        "output": failing.output,
        "drawing": failing.drawing,
        "passes_alone": failing.passes_alone,
    }
