"""The table of one solution's tests, and the line that closes it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from judge.model.results import CaseResult, Judging, Submission
from judge.model.verdict import Verdict
from judge.model.words import duration, pluralize
from judge.ui import terminal
from judge.ui.plain import describe_limits, memory
from judge.ui.terminal import badge, block, line

_MAX_ROWS = 24
_NAME_WIDTH, _BAR_WIDTH = 22, 6
_COMPILER_LINES = 30
_RERUN_MARK = "*"

Row = Sequence[CaseResult]  # one test, or several in a row with the same verdict


def _heading(submission: Submission) -> Text:
    limits = describe_limits(submission.limits)
    if submission.memory_allowance:
        limits += f" + {submission.memory_allowance:g} for {submission.language}"
    title = " · ".join(filter(None, (submission.problem, submission.solution)))
    return terminal.heading(title, limits)


def _fold(cases: Sequence[CaseResult], most: int, marks: Mapping[str, str]) -> list[Row]:
    """Gives each test a row if they fit. Else ACs share rows, and then failures do too."""
    rows: list[Row] = [[case] for case in cases]
    first_failure = next((case for case in cases if case.verdict.failed), None)
    for foldable in ({Verdict.AC, Verdict.SKIP}, set(Verdict)):
        if len(rows) <= most:
            break
        keys = [
            case.name
            if case.verdict not in foldable
            or case is first_failure
            or case.rerun
            or case.name in marks
            else case.verdict.name + "/"
            for case in cases
        ]
        runs = groupby(zip(keys, cases, strict=True), key=lambda pair: pair[0])
        rows = [[case for _, case in run] for _, run in runs]
    return rows


def _label(row: Row) -> str:
    name = row[0].name if len(row) == 1 else f"{row[0].name} … {row[-1].name}"
    if len(name) > _NAME_WIDTH:  # names tend to differ at the end
        return f"{name[: _NAME_WIDTH // 2 - 1]}…{name[-_NAME_WIDTH // 2 :]}"
    return name


def _cells(row: Row, time_limit: float, mark: str) -> list[Text]:
    first, verdict = row[0], row[0].verdict
    reason = line(first.detail[:200]) if len(row) == 1 else line(pluralize(len(row), "test"), "dim")
    if mark:
        reason = Text.assemble((f"{mark} ", "bold"), reason)
    if verdict is Verdict.SKIP:
        return [line(_label(row), "dim"), badge(verdict), Text(), Text(), reason]
    cpu = max(case.cpu_ms for case in row)
    style = "yellow" if verdict is Verdict.TLE else "cyan"
    return [
        line(_label(row)),
        badge(verdict).append(_RERUN_MARK if first.rerun else ""),
        Text.assemble(
            f"{duration(cpu)} ", terminal.bar(cpu / 1000 / time_limit, _BAR_WIDTH, style)
        ),
        Text(memory(max(case.memory_kib for case in row))),
        reason,
    ]


def _table(rows: Sequence[Row], time_limit: float, marks: Mapping[str, str], width: int) -> Table:
    """Lays out one line for each row. The reason gets the room that the other columns leave."""
    headings = [Text(title) for title in ("Test", "", "CPU" + " " * (_BAR_WIDTH + 1), "Memory")]
    cells = [_cells(row, time_limit, marks.get(row[0].name, "")) for row in rows]
    widths = [max(row[n].cell_len for row in (headings, *cells)) for n in range(len(headings))]
    table = terminal.make_table()
    for number, heading in enumerate(headings):
        table.add_column(heading, no_wrap=True, justify="right" if number > 1 else "left")
    room = max(6, width - sum(widths) - 2 * len(widths))
    table.add_column(
        "Reason" if any(row[-1] for row in cells) else "", no_wrap=True, max_width=room
    )
    for row in cells:
        table.add_row(*row)
    return table


def live_table(judging: Judging, done: Mapping[str, CaseResult], console: Console) -> Group:
    cases = [done[name] for name in judging.tests if name in done]
    room = max(1, min(_MAX_ROWS, console.height - 8))
    rows = _fold(cases, room, {})[-room:]
    table = _table(rows, judging.submission.limits.time, {}, console.width)
    waiting = next((name for name in judging.tests if name not in done), "")
    status = line(f"{len(cases)}/{len(judging.tests)}  {waiting}", "dim")
    return Group(_heading(judging.submission), table, status)


def _tally(cases: Sequence[CaseResult]) -> str:
    return ", ".join(f"{n} {v}" for v, n in Counter(c.verdict for c in cases).most_common())


def print_submission(
    console: Console,
    submission: Submission,
    rerun_command: Callable[[str], str],
    marks: Mapping[str, str] | None = None,
) -> None:
    """Prints the table and the first failure. `marks` are words to put before some reasons."""
    if submission.cases:
        rows = _fold(submission.cases, _MAX_ROWS, marks or {})
        console.print(_heading(submission))
        console.print(_table(rows[:_MAX_ROWS], submission.limits.time, marks or {}, console.width))
        if rest := [case for row in rows[_MAX_ROWS:] for case in row]:
            console.print(Text(f"… and {len(rest)} more: {_tally(rest)}", "dim"))
        if any(case.rerun for case in submission.cases):
            why = "was run again alone, as the first run was just over the limit or short of CPU"
            console.print(Text(f"{_RERUN_MARK} {why}", "dim"))
    elif submission.detail:
        print_compiler_message(console, submission.detail)
    if failure := submission.first_failure:
        from judge.ui.failure import print_failure

        print_failure(console, failure, submission.failing_case)
        terminal.print_command(console, "Run this test again:", rerun_command(failure.name))
    terminal.print_notes(console, submission.notes)
    console.print()
    console.print(closing_line(submission))


def print_compile_error(console: Console, message: str) -> None:
    print_compiler_message(console, message)
    console.print(Text.assemble(badge(Verdict.CE), "  ", (Verdict.CE.meaning, "bold")))


def print_compiler_message(console: Console, message: str) -> None:
    lines = [text[:300] for text in message.split("\n")]
    console.print(block("\n".join(lines[:_COMPILER_LINES])), soft_wrap=True)
    if len(lines) > _COMPILER_LINES:
        console.print(Text(f"… and {len(lines) - _COMPILER_LINES} more lines", "dim"))


def closing_line(submission: Submission) -> Text:
    verdict, cases = submission.verdict, submission.cases
    passed = f"{submission.passed} of {pluralize(len(cases), 'test')} passed"
    if submission.interrupted:
        return Text.assemble(("Interrupted", "bold"), f": {passed}" if cases else "")
    if failure := submission.first_failure:
        summary = f" on {failure.name}; {passed}"
    elif cases:
        slowest = duration(max(case.cpu_ms for case in cases))
        summary = f": {passed}, at most {slowest} and {memory(max(c.memory_kib for c in cases))}"
    else:
        summary = f" for {submission.solution}"
    return Text.assemble(badge(verdict), "  ", (verdict.meaning, "bold"), line(summary))
