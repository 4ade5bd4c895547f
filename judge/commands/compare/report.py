"""Shows a comparison: in the terminal, as Markdown, as a page and as an image."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rich.console import Console

from judge.commands.compare import tables
from judge.commands.compare.charts import bar_charts, growth_charts
from judge.commands.compare.results import CompareResult
from judge.ui import terminal, text_chart
from judge.ui.submission import print_compiler_message
from judge.ui.tables import Table, as_markdown, escape_markdown, lines_needed, print_table
from judge.ui.terminal import line

_MAX_TESTS = 20
_MAX_FAULT_LENGTH = 300


def print_comparison(console: Console, result: CompareResult, written: Sequence[Path] = ()) -> None:
    """Prints the details first, so that the totals stay on the screen."""
    console.print(terminal.heading(tables.title(result), tables.conditions(result)))
    for table in tables.by_test(result):
        print_table(console, _fitted(table, result, console.width))
    for chart in growth_charts(result):
        console.print()
        console.print(*text_chart.draw(chart, console.width), sep="\n")
    if result.tests:
        for table in (tables.totals(result), *tables.details(result)):
            print_table(console, table)
    console.print()
    if startup := tables.startup_line(result):
        console.print(line(startup, "dim"))
    for fault in tables.faults(result):
        print_compiler_message(console, f"✗ {fault}")
    terminal.print_notes(console, result.notes)
    terminal.print_written(console, written)
    console.print(line(tables.last_line(result), "bold"))


def _fitted(table: Table, result: CompareResult, width: int) -> Table:
    """Keeps the slowest tests if there are many, or swaps rows and columns if that fits better."""
    if len(table.rows) <= _MAX_TESTS:
        return min(table, table.transposed("Solution"), key=lambda t: lines_needed(t, width))
    timed = [stats.tests for stats in result.solutions if stats.tests]
    times = [sum(timing.cpu_ms for timing in test) for test in zip(*timed, strict=True)]
    slowest = sorted(range(len(times)), key=times.__getitem__)[-_MAX_TESTS:]
    legend = f"The {_MAX_TESTS} slowest of {len(times)} tests; --markdown and --html have them all."
    return replace(table, rows=[table.rows[row] for row in sorted(slowest)], legend=legend)


def print_markdown(result: CompareResult) -> None:
    blocks = [
        f"## {escape_markdown(tables.title(result))}",
        f"**{escape_markdown(tables.last_line(result))}**",
        escape_markdown(f"{tables.conditions(result)}. {tables.startup_line(result)}".strip()),
    ]
    if result.tests:
        for table in (tables.totals(result), *tables.details(result), *tables.by_test(result)):
            blocks += as_markdown(table)
    remarks = [f"✗ {fault[:_MAX_FAULT_LENGTH]}" for fault in tables.faults(result)]
    remarks += [f"Note: {note}" for note in result.notes]
    blocks.append("\n".join(f"- {escape_markdown(remark)}" for remark in remarks))
    print("\n\n".join(filter(None, blocks)))


def write_files(result: CompareResult, html: Path | None, plot: Path | None) -> list[Path]:
    """Writes the page and the image, and returns their paths. With no timings there is no image."""
    title, growth, bars = tables.title(result), growth_charts(result), bar_charts(result)
    written = []
    if html:
        from judge.ui.html import write_page

        values = {"result": result, "tables": tables, "growth_charts": growth, "bar_charts": bars}
        write_page(html, "commands/compare/page.html", title=title, **values)
        written.append(html)
    if plot and result.tests:
        from judge.ui.image import write_image

        write_image(plot, f"{title}  ({tables.conditions(result)})", growth or bars)
        written.append(plot)
    return written
