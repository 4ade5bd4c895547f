"""Explains one failure: the input, the difference, the picture and the end of stderr."""

import os

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from judge.model.results import CaseResult, Diagnosis, Difference, Evidence, Excerpt, FailingCase
from judge.model.words import pluralize
from judge.ui.plain import data_line, excerpt_lines
from judge.ui.source import quoted_source
from judge.ui.terminal import badge, block, line

_STDERR_LINES, _REPORT_LINES, CASE_LINES = 12, 24, 24


def print_failure(
    console: Console, case: CaseResult, failing: FailingCase | None, diagnosis: Diagnosis | None
) -> None:
    evidence = case.evidence or Evidence()
    console.print()
    console.print(
        Text.assemble(badge(case.verdict), line(f" on {case.name}: ", "bold"), block(case.detail))
    )
    one_of_many = failing is not None and failing.total > 1
    if failing and one_of_many:
        console.print(Text(_which_case(failing)))
        if not failing.slow:
            print_case(console, failing.input, failing.expected, failing.output)
        elif not failing.drawing:
            section(console, "Input", _lines_text(failing.input))
    elif evidence.input:
        section(console, "Input", excerpt_text(evidence.input))
    if evidence.difference and not one_of_many:
        console.print(side_by_side(evidence.difference, console.width))
    elif evidence.output and not one_of_many:
        section(console, "Output", excerpt_text(evidence.output))
    print_details(console, evidence, failing.drawing if failing else "", diagnosis)


def print_details(
    console: Console, evidence: Evidence, drawing: str = "", diagnosis: Diagnosis | None = None
) -> None:
    """Prints the transcript, stderr, the picture, and last the hint with its lines."""
    if evidence.transcript:
        said = [
            Text.assemble((f"{who:>10} ", "cyan" if who == "solution" else "dim"), line(text))
            for who, text in evidence.transcript
        ]
        section(console, "End of the conversation", _cropped(said))
    if stderr := evidence.stderr.strip("\n"):
        section(console, "Stderr", quoted_source(_stderr_lines(stderr), console.width - 2))
    if drawing:
        print_drawing(console, drawing)
    print_diagnosis(console, diagnosis or Diagnosis(evidence.hint))


def print_diagnosis(console: Console, diagnosis: Diagnosis, with_code: bool = True) -> None:
    for place, code in diagnosis.code if with_code else ():
        row = Text.assemble(line(f"{place}: ", "cyan"), line(code, "bold"))
        short = len(place) < console.width // 2
        console.print(row, no_wrap=short, overflow="ellipsis" if short else "fold")
    if diagnosis.message:
        console.print(Text.assemble(("Hint: ", "yellow"), line(diagnosis.message)))


def section(console: Console, title: str, body: RenderableType) -> None:
    console.print(Text(title, "bold"))
    console.print(Padding(body, (0, 0, 0, 2), expand=False))


def _which_case(failing: FailingCase) -> str:
    if failing.slow and failing.passes_alone:
        return (
            f"Time ran out near case {failing.last} of {failing.total}, with"
            f" {pluralize(failing.last - 1, 'case')} done. That case is quick alone, so it is"
            " the cases together that take too long."
        )
    if failing.slow:
        done = f" Done in time before it: {pluralize(failing.last - 1, 'case')}."
        slow = f"Case {failing.last} of {failing.total} is slow, also when run alone."
        return slow + done if failing.last > 1 else slow
    if not failing.passes_alone:
        return f"Case {failing.last} of {failing.total} fails, also when run alone."
    return (
        f"Case {failing.last} of {failing.total} passes when run alone, so state is kept between"
        f" cases. The shortest run that fails is cases {failing.first} to {failing.last}."
    )


def print_case(console: Console, given: str, expected: str, output: str) -> None:
    """Prints a small input whole, with both outputs beside it."""
    table = Table.grid(padding=(0, 4, 0, 0))
    columns = {"Input": (given, ""), "Expected": (expected, "green"), "Actual": (output, "red")}
    # Otherwise the two would look the same.
    visible = expected != output and expected.split() == output.split()
    for _ in columns:
        table.add_column(no_wrap=True, max_width=console.width // 3 - 4)
    table.add_row(*(Text(title, "bold") for title in columns))
    cells = []
    for title, (text, style) in columns.items():
        lines = text.splitlines(keepends=True)
        shown = [data_line(text[:200], visible and title != "Input") for text in lines[:CASE_LINES]]
        cells.append(_cropped([line(text, style) for text in shown], len(lines) > CASE_LINES))
    table.add_row(*cells)
    console.print(table)


def print_drawing(console: Console, drawing: str) -> None:
    picture = _cropped([line(text[:400]) for text in drawing.rstrip("\n").split("\n")[:60]])
    picture.highlight_regex("[→↓←↑]", "bold cyan")
    picture.highlight_regex("✗", "bold red")
    section(console, "Picture", picture)


def _cropped(lines: list[Text], more: bool = False) -> Text:
    if not lines:
        return Text("(empty)", "dim")
    shown = [*lines, Text("…", "dim")] if more else lines
    return Text("\n", no_wrap=True, overflow="ellipsis").join(shown)


def excerpt_text(excerpt: Excerpt) -> Text:
    return _cropped([line(data_line(text, False)) for text in excerpt.lines], excerpt.more)


def _lines_text(text: str) -> Text:
    lines = text.splitlines()
    return _cropped([line(row[:200]) for row in lines[:CASE_LINES]], len(lines) > CASE_LINES)


def _stderr_lines(stderr: str) -> list[str]:
    """The part of stderr that names the error: the end of a traceback, or the start of a report."""
    lines = stderr.replace(f'File "{os.getcwd()}/', 'File "').split("\n")
    openings = ("ERROR: AddressSanitizer", "runtime error:", "Exception in thread", "panic:")
    start = next((n for n, text in enumerate(lines) if any(o in text for o in openings)), None)
    if start is None:
        kept = ["…", *lines[-_STDERR_LINES:]] if len(lines) > _STDERR_LINES else lines
    elif len(kept := lines[start:]) > _REPORT_LINES:
        kept = [*kept[:_REPORT_LINES], "…"]
    return kept


def side_by_side(
    difference: Difference, width: int, titles: tuple[str, str] = ("Expected", "Actual")
) -> Table:
    sides = ((difference.expected, "green"), (difference.actual, "red"))
    digits = len(str(max(excerpt.line for excerpt, _ in sides) + 2))
    room = (width - 2) // 2 - digits - 4
    table = Table.grid(padding=(0, 2, 0, 0))
    for _ in sides:
        table.add_column(no_wrap=True)
    table.add_row(*(Text(title, "bold") for title in titles))
    table.add_row(*(_numbered(e, s, digits, room, difference.in_whitespace) for e, s in sides))
    return table


def _numbered(excerpt: Excerpt, style: str, digits: int, room: int, visible: bool) -> Text:
    rows = []
    for number, before, after in excerpt_lines(excerpt, True, visible):
        differs = after is not None
        if differs and cell_len(before) > room * 2 // 3:  # keep the place in view
            before = "…" + before[-(room // 3) :]
        text = Text.assemble(line(before), line(after or "", f"bold {style}"))
        text.truncate(room, overflow="ellipsis")
        margin = (f"{'>' if differs else ' '} {number:>{digits}} ", style if differs else "dim")
        rows.append(Text.assemble(margin, text))
    return Text("\n").join(rows)
