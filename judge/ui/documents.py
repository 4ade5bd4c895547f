"""The objects that --json prints. A field may be added, and never changed."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from judge.model.problem import Limits
from judge.model.results import CaseResult, Submission

if TYPE_CHECKING:
    from judge.commands.verify.verify import Verification

Document = dict[str, Any]


def print_json(document: Document) -> None:
    print(json.dumps({"format": 1, **document}, default=str), flush=True)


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
    }


def submission_document(submission: Submission) -> Document:
    failing = submission.failing_case
    return {
        "verdict": submission.verdict,
        "detail": submission.detail,
        "cases": [case_document(case) for case in submission.cases],
        "problem": submission.problem,
        "solution": submission.solution,
        **limits_fields(submission.limits),
        "failing_case": vars(failing) if failing else None,
        "notes": submission.notes,
        "interrupted": submission.interrupted,
    }


def verification_document(results: Sequence["Verification"]) -> Document:
    return {
        "ok": all(result.ok for result in results),
        "solutions": [
            {
                "problem": result.problem,
                "solution": held.submission.solution,
                "expected": str(held.expectation) if held.expectation else None,
                "verdict": held.submission.verdict,
                "ok": held.ok,
                "detail": held.submission.detail,
                "cases": [case_document(case) for case in held.submission.cases],
            }
            for result in results
            for held in result.solutions
        ],
        "problems": [
            {
                "problem": result.problem,
                "ok": result.ok,
                **limits_fields(result.limits),
                "findings": [*result.findings, *filter(None, [result.error])],
                "notes": result.notes,
            }
            for result in results
        ],
    }
