"""The report on one solution: its table, why it failed, and the line that closes it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from rich.console import Console, Group
from rich.text import Text

from judge.languages.messages import first_error
from judge.model.results import CaseResult, Judging, Submission
from judge.model.verdict import Verdict
from judge.model.words import duration, pluralize, points
from judge.ui import terminal
from judge.ui.plain import describe_files, describe_limits, memory
from judge.ui.source import quoted_source
from judge.ui.terminal import badge, line
from judge.ui.verdict_table import MAX_ROWS, RERUN_MARK, fold, lay_out

_COMPILER_LINES, _ERROR_LINES = 30, 10
_MAX_WARNINGS, _MAX_WANTED_WARNINGS = 5, 20


def _heading(submission: Submission) -> Text:
    limits = describe_limits(submission.limits)
    if submission.memory_allowance:
        limits += f" + {submission.memory_allowance:g} for {submission.language}"
    if any(case.limits for case in submission.cases):
        limits += ", or a test's own"
    if files := describe_files(submission.files):
        limits += f"; {files}"
    title = " · ".join(filter(None, (submission.problem, submission.solution)))
    return terminal.heading(title, limits)


def live_table(judging: Judging, done: Mapping[str, CaseResult], console: Console) -> Group:
    cases = [done[name] for name in judging.tests if name in done]
    room = max(1, min(MAX_ROWS, console.height - 8))
    # Until the scores are known there are no subtasks, so a scored problem's rows stay apart.
    rows = fold(cases, (), len(cases) if judging.submission.earned else room, {})[-room:]
    table = lay_out(rows, judging.submission.limits.time, {}, console.width)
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
        rows = fold(submission.cases, submission.subtasks, MAX_ROWS, marks or {})
        shown = rows[:MAX_ROWS] + [row for row in rows[MAX_ROWS:] if row.subtask]
        console.print(_heading(submission))
        console.print(lay_out(shown, submission.limits.time, marks or {}, console.width))
        if rest := [case for row in rows[MAX_ROWS:] for case in row.cases]:
            console.print(Text(f"… and {len(rest)} more: {_tally(rest)}", "dim"))
        if any(case.rerun for case in submission.cases):
            why = "was run again alone, as the first run was just over the limit or short of CPU"
            console.print(Text(f"{RERUN_MARK} {why}", "dim"))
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
        console.print(Text(f"… and {folded}. Fix this one first; --json has all.", "dim"))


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
    if earned := submission.earned:
        most = "" if earned.max_points is None else f" of {points(earned.max_points)}"
        least = "at least " if earned.at_least else ""
        summary = (
            f"{summary.partition(', at most')[0]}; {least}{points(earned.points)}{most} points"
        )
    return Text.assemble(badge(verdict), "  ", (verdict.meaning, "bold"), line(summary))
