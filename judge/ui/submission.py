"""The table of one solution's tests, and the line that closes it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from judge.languages.messages import first_error
from judge.model.results import CaseResult, Judging, Submission
from judge.model.verdict import Verdict
from judge.model.words import duration, pluralize
from judge.ui import terminal
from judge.ui.plain import describe_limits, memory
from judge.ui.source import quoted_source
from judge.ui.terminal import badge, line

_MAX_ROWS = 24
_NAME_WIDTH, _BAR_WIDTH = 22, 6
_COMPILER_LINES, _ERROR_LINES = 30, 10
_MAX_WRAPPED_ROWS, _MAX_WARNINGS, _MAX_WANTED_WARNINGS = 8, 5, 20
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
    """Lays out the rows. The reason gets the room that is left, and wraps if few rows need that."""
    headings = [Text(title) for title in ("Test", "", "CPU" + " " * (_BAR_WIDTH + 1), "Memory")]
    cells = [_cells(row, time_limit, marks.get(row[0].name, "")) for row in rows]
    widths = [max(row[n].cell_len for row in (headings, *cells)) for n in range(len(headings))]
    table = terminal.make_table()
    for number, heading in enumerate(headings):
        table.add_column(heading, no_wrap=True, justify="right" if number > 1 else "left")
    room = max(6, width - sum(widths) - 2 * len(widths))
    title, long = "Reason" if any(row[-1] for row in cells) else "", []
    table.add_column(title, max_width=room, overflow="fold")
    for row in cells:
        long += [row] if row[-1].cell_len > room else []
        row[-1] = _fitted(row[-1], room * 2 - room // 3 if len(long) <= _MAX_WRAPPED_ROWS else room)
        table.add_row(*row)
    return table


def _fitted(reason: Text, room: int) -> Text:
    """Shortens a reason. Of "line 3: expected a, got b", the place goes first."""
    if reason.cell_len > room and (place := re.match(r"line \d+: ", reason.plain)):
        reason = reason[place.end() :]
    reason.truncate(room, overflow="ellipsis")
    return reason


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
    rerun_command: Callable[..., str],
    marks: Mapping[str, str] | None = None,
) -> None:
    """Prints the table and the first failure. `marks` are words to put before some reasons.

    `rerun_command` writes the user's command again, with another name or other flags.
    """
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
    _print_explanation(console, submission, rerun_command)
    terminal.print_notes(console, submission.notes)
    console.print()
    console.print(closing_line(submission))


def _print_explanation(
    console: Console, submission: Submission, rerun_command: Callable[..., str]
) -> None:
    failure, diagnosis = submission.first_failure, submission.diagnosis
    if failure or diagnosis:
        from judge.ui.failure import print_diagnosis, print_failure

        if failure:
            print_failure(console, failure, submission.failing_case, diagnosis)
        elif diagnosis:
            # The compiler has quoted the line, unless its error lies elsewhere.
            error = first_error(submission.detail)
            named = not error or any(
                place in "".join(error.lines[:2]) for place, _ in diagnosis.code
            )
            print_diagnosis(console, diagnosis, with_code=not named)
    _print_warnings(console, submission)
    if diagnosis and diagnosis.std:
        terminal.print_command(console, "Judge it as it is:", rerun_command(std=diagnosis.std))
    if diagnosis and diagnosis.needs_pruning:
        terminal.print_command(
            console, "See what each of its rules saves:", rerun_command("pruning")
        )
    if failure:
        command = rerun_command(group=None, test=failure.name)
        terminal.print_command(console, "Run this test again:", command)


def _print_warnings(console: Console, submission: Submission) -> None:
    warnings, label = submission.warnings, ("Warning: ", "yellow")
    if warnings and not submission.verdict.failed and not submission.warnings_wanted:
        label = (f"Warning (1 of {len(warnings)}): ", "yellow") if warnings[1:] else label
        console.print(Text.assemble(label, line(warnings[0])), no_wrap=True, overflow="ellipsis")
        return
    most = _MAX_WANTED_WARNINGS if submission.warnings_wanted else _MAX_WARNINGS
    for warning in warnings[:most]:
        console.print(Text.assemble(label, line(warning[:300])))
    if len(warnings) > most:
        console.print(Text(f"… and {pluralize(len(warnings) - most, 'more warning')}", "dim"))


def print_compile_error(console: Console, message: str) -> None:
    print_compiler_message(console, message)
    console.print(Text.assemble(badge(Verdict.CE), "  ", (Verdict.CE.meaning, "bold")))


def print_compiler_message(console: Console, message: str) -> None:
    """Prints a compiler's first error, after any words of ours, and says how much more there is."""
    lines, folded = message.split("\n"), ""
    if error := first_error(message):
        ours = message.partition("\n\n")[0].split("\n") if "\n\n" in message else []
        ours = [] if any(re.search(r":\d+|error", text) for text in ours) else ours
        lines = [*ours, *error.lines[:_ERROR_LINES]]
        folded = pluralize(error.more, "more error") if error.more else ""
    elif len(lines) > _COMPILER_LINES:
        lines, folded = lines[:_COMPILER_LINES], f"{len(lines) - _COMPILER_LINES} more lines"
    console.print(quoted_source(lines, console.width))
    if folded:
        console.print(Text(f"… and {folded}. Mend this one first; --json has all.", "dim"))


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
