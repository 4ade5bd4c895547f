"""Exit codes."""

from judge.model.verdict import Verdict

DONE, REJECTED, UNUSABLE, JUDGE_ERROR, INTERRUPTED = 0, 1, 2, 3, 130


def exit_code(verdict: Verdict) -> int:
    return {Verdict.AC: DONE, Verdict.JE: JUDGE_ERROR}.get(verdict, REJECTED)
