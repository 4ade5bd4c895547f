"""The grid of solutions × tests."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from judge.commands.verify.verify import SolutionCheck, Verification
from judge.model.verdict import Verdict
from judge.model.words import pluralize
from judge.ui import terminal
from judge.ui.plain import duration
from judge.ui.terminal import badge, block, line

_MARKS = {verdict: verdict.value[0] for verdict in Verdict} | {Verdict.AC: "·", Verdict.SKIP: " "}
_MAX_NAMED_TESTS = 24
_OTHER_COLUMNS = 26


def grid_row(verdicts: Sequence[Verdict]) -> Text:
    """One character for each test."""
    return Text.assemble(*((_MARKS[v], f"bold {terminal.STYLES[v]}") for v in verdicts))


def grid_ruler(tests: int) -> str:
    return "".join(str(number % 10) for number in range(1, tests + 1))


def grid_legend(tests: Sequence[str]) -> Text:
    names = [f"{number}:{name}" for number, name in enumerate(tests, 1)]
    if len(names) > _MAX_NAMED_TESTS:
        names[_MAX_NAMED_TESTS - 2 : -1] = ["…"]
    return line(
        f"A dot is AC, and a letter starts another verdict. Tests: {' '.join(names)}", "dim"
    )


def print_verification(console: Console, result: Verification) -> None:
    limits = terminal.describe_limits(result.limits)
    console.print(Text.assemble(line(result.problem, "bold"), (f"  {limits}", "dim")))
    if result.solutions:
        longest = max(len(held.submission.solution) for held in result.solutions)
        width = max(10, (console.width - _OTHER_COLUMNS - longest) // 10 * 10)
        table = terminal.make_table()
        table.add_column("Solution", overflow="fold")
        table.add_column("Stated", overflow="fold")
        table.add_column("Got", no_wrap=True)
        table.add_column("Slowest", justify="right", no_wrap=True)
        table.add_column(grid_ruler(min(width, len(result.tests))), no_wrap=True)
        for held in result.solutions:
            submission = held.submission
            verdicts = [case.verdict for case in submission.cases]
            rows = [grid_row(verdicts[at : at + width]) for at in range(0, len(verdicts), width)]
            slowest = max((case.cpu_ms for case in submission.cases), default=None)
            table.add_row(
                line(submission.solution),
                _stated(held),
                badge(submission.verdict).append("" if held.ok else " ✗", "bold red"),
                "" if slowest is None else duration(slowest),
                Text("\n").join(rows),
            )
        console.print(table)
        console.print(grid_legend(result.tests))
    misses = [held.describe() for held in result.solutions if not held.ok]
    for fault in filter(None, (*misses, *result.findings, result.error)):
        console.print(Text.assemble(("✗ ", "bold red"), block(fault[:1000])))
    terminal.print_notes(console, result.notes)
    if result.ok:
        stated = sum(held.expectation is not None for held in result.solutions)
        legal = f", {pluralize(result.validated, 'input')} legal" if result.validated else ""
        summary = f"{pluralize(stated, 'solution')} as stated{legal}"
        console.print(Text.assemble(("OK", "bold green"), line(f"  {result.problem}: {summary}")))
    else:
        faults = pluralize(len(misses) + len(result.findings) + bool(result.error), "fault")
        console.print(Text.assemble(("FAILED", "bold red"), line(f"  {result.problem}: {faults}")))


def _stated(held: SolutionCheck) -> str:
    return str(held.expectation or "-")
