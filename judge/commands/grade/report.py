"""Students × tests in the terminal, the totals, and the tests that fail most often."""

from collections.abc import Iterable
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from judge.commands.grade import wording
from judge.commands.grade.results import Grading, Row
from judge.commands.verify.report import grid_legend, grid_row, grid_ruler
from judge.model.verdict import Verdict
from judge.model.words import pluralize
from judge.ui import terminal
from judge.ui.terminal import badge, block, line

_MAX_FAILED_TESTS, _BAR_WIDTH = 5, 16
_MIN_REASON = 12


def print_grading(console: Console, grading: Grading, written: Iterable[Path] = ()) -> None:
    title = " · ".join(filter(None, (grading.problem, pluralize(len(grading.tests), "test"))))
    limits = terminal.describe_limits(grading.limits)
    console.print(Text.assemble(line(title, "bold"), (f"  {limits}", "dim")))
    _print_rows(console, grading)
    console.print(grid_legend(grading.tests))
    _print_failed_tests(console, grading)
    console.print()
    for error in wording.judge_errors(grading):
        console.print(Text.assemble(badge(Verdict.JE), "  ", block(error)))
    terminal.print_notes(console, wording.notes(grading))
    if grading.resumed:
        taken = f"{pluralize(grading.resumed, 'result')} taken over from an earlier run"
        console.print(Text(f"{taken}; --fresh judges all again.", "dim"))
    for path in written:
        console.print(line(f"Wrote {path}", "dim"), soft_wrap=True)
    totals = (Text.assemble(f"{n:,} ", badge(verdict)) for verdict, n in grading.totals.items())
    graded = (f"{pluralize(len(grading.rows), 'submission')}: ", "bold")
    console.print(Text.assemble(graded, Text(", ").join(totals)))


def print_interruption(console: Console, grading: Grading, command: str) -> None:
    done = f": {grading.finished:,} of {pluralize(len(grading.rows), 'submission')} done"
    console.print(Text.assemble(("Interrupted", "bold"), done))
    terminal.print_command(console, "Finished work is kept. To go on:", command)


def _fitted(text: Text, width: int) -> Text:
    """Padded or cut in the middle, as names may differ at either end."""
    if text.cell_len > width:
        end = text.plain[-((width - 1) // 2) :]
        while cell_len(end) > (width - 1) // 2:
            end = end[1:]
        text.truncate(width - cell_len(end), overflow="ellipsis")
        text.append(end)
    text.truncate(width, pad=True)
    return text


def _print_rows(console: Console, grading: Grading) -> None:
    """Line by line, as a rich table would hold the whole class in memory several times over."""
    total = len(grading.tests)
    longest = max(line(row.student).cell_len for row in grading.rows)
    names = max(len("Student"), min(longest, console.width * 3 // 10))
    scores = max(len("Passed"), 2 * len(str(total)) + 1)
    indent = names + scores + 7
    width = min(total, max(10, (console.width - indent) // 10 * 10))
    reasons = console.width - indent - width - 2 >= _MIN_REASON

    def print_line(*parts: Text | str) -> None:
        console.print(Text.assemble(*parts), no_wrap=True, overflow="ellipsis")

    heading = f"{'Student':{names}}     {'Passed':>{scores}}  {grid_ruler(width)}"
    print_line(Text(heading + "  First failure" * reasons, "bold"))
    for row in grading.rows:
        name, verdict = _fitted(line(row.student), names), _fitted(badge(row.verdict), 3)
        first, *rest = _grid(row, width, reasons)
        print_line(name, " ", verdict, " ", f"{row.passed}/{total}".rjust(scores), "  ", first)
        for more in rest:
            print_line(" " * indent, more)


def _grid(row: Row, width: int, with_reason: bool) -> list[Text]:
    reason = line(wording.reason(row), "dim")
    lines = [grid_row(row.verdicts[at : at + width]) for at in range(0, len(row.verdicts), width)]
    if lines and with_reason and reason:
        lines[0] = Text.assemble(lines[0], "  ", reason)
    return lines or [reason]


def _print_failed_tests(console: Console, grading: Grading) -> None:
    if not (tests := grading.failed_tests[:_MAX_FAILED_TESTS]):
        return
    ran = grading.ran
    console.print()
    console.print(Text.assemble(("Failed most often", "bold"), (f"  of {ran:,} that ran", "dim")))
    names = max(3, min(max(line(test.name).cell_len for test in tests), console.width // 3))
    for test in tests:
        text = Text.assemble(
            _fitted(line(test.name), names),
            f" {test.failures:>{len(str(ran)) + 1}} ",
            terminal.bar(test.failures / ran, _BAR_WIDTH, "red"),
            (f"  {wording.tally(test)}", "dim"),
        )
        console.print(text, no_wrap=True, overflow="ellipsis")
