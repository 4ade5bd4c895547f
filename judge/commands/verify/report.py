"""What `judge verify` found: the grid of solutions × tests, and the faults."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from judge.commands.verify.verify import Verification
from judge.model.words import duration, pluralize
from judge.ui import terminal
from judge.ui.documents import Document, case_document, limits_fields, score_fields
from judge.ui.plain import describe_limits
from judge.ui.terminal import badge, block, grid_legend, grid_rows, grid_ruler, line

_OTHER_COLUMNS, _SCORE_COLUMNS = 26, 10


def print_latest(console: Console, results: Sequence[Verification]) -> None:
    """Prints the last of the problems that have been verified so far."""
    result = results[-1]
    if len(results) > 1:
        console.print()
    console.print(terminal.heading(result.problem, describe_limits(result.limits)))
    if result.solutions:
        longest = max(len(check.submission.solution) for check in result.solutions)
        scored = any(check.submission.earned for check in result.solutions)
        others = _OTHER_COLUMNS + (_SCORE_COLUMNS if scored else 0)
        width = max(10, (console.width - others - longest) // 10 * 10)
        table = terminal.make_table()
        table.add_column("Solution", overflow="fold")
        table.add_column("Stated", overflow="fold")
        table.add_column("Got", no_wrap=True)
        table.add_column("Slowest", justify="right", no_wrap=True)
        table.add_column(grid_ruler(min(width, len(result.tests))), no_wrap=True)
        for check in result.solutions:
            submission, earned = check.submission, check.submission.earned
            rows = grid_rows([case.verdict for case in submission.cases], width)
            slowest = max((case.cpu_ms for case in submission.cases), default=None)
            table.add_row(
                line(submission.solution),
                check.stated or "-",
                Text.assemble(
                    badge(submission.verdict),
                    f" {earned}" if earned else "",
                    ("" if check.ok else " ✗", "bold red"),
                ),
                "" if slowest is None else duration(slowest),
                Text("\n").join(rows),
            )
        console.print(table)
        console.print(grid_legend(result.tests))
    misses = [check.describe() for check in result.solutions if not check.ok]
    for fault in filter(None, (*misses, *result.findings, result.error)):
        console.print(Text.assemble(("✗ ", "bold red"), block(fault[:1000])))
    terminal.print_notes(console, result.notes)
    if result.ok:
        stated = sum(bool(check.stated) for check in result.solutions)
        legal = f", {pluralize(result.validated, 'input')} legal" if result.validated else ""
        summary = f"{pluralize(stated, 'solution')} as stated{legal}"
        console.print(Text.assemble(("OK", "bold green"), line(f"  {result.problem}: {summary}")))
    else:
        faults = pluralize(len(misses) + len(result.findings) + bool(result.error), "fault")
        console.print(Text.assemble(("FAILED", "bold red"), line(f"  {result.problem}: {faults}")))


def verification_document(results: Sequence[Verification]) -> Document:
    return {
        "ok": all(result.ok for result in results),
        "solutions": [
            {
                "problem": result.problem,
                "solution": check.submission.solution,
                "expected": str(check.expectation) if check.expectation else None,
                "verdict": check.submission.verdict,
                "expected_score": str(check.expected_score) if check.expected_score else None,
                **score_fields(check.submission.earned),
                "ok": check.ok,
                "detail": check.submission.detail,
                "cases": [case_document(case) for case in check.submission.cases],
            }
            for result in results
            for check in result.solutions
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
