"""A comparison in the terminal: the details first, so that the totals stay on the screen."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from judge.commands.compare import tables as sheets
from judge.commands.compare import text_chart
from judge.commands.compare.charts import growth_charts
from judge.commands.compare.results import CompareResult
from judge.commands.compare.tables import Cell, Table
from judge.ui import terminal
from judge.ui.submission import print_compiler_message
from judge.ui.terminal import line

_STYLES = {"": "", "best": "bold green", "bound": "yellow", "wrong": "red", "faint": "dim"}
_GAP = 2
_NAME_WIDTH, _MAX_TESTS = 24, 20
_NARROWEST_BAR, _WIDEST_BAR = 4, 30


def print_comparison(console: Console, result: CompareResult, written: Sequence[Path] = ()) -> None:
    heading = line(sheets.title(result), "bold")
    console.print(Text.assemble(heading, line(f"  {sheets.conditions(result)}", "dim")))
    for sheet in sheets.by_test(result):
        _print_sheet(console, _fitted(sheet, result, console.width))
    for chart in growth_charts(result):
        console.print()
        console.print(*text_chart.draw(chart, console.width), sep="\n")
    if result.tests:
        for sheet in (sheets.totals(result), *sheets.details(result)):
            _print_sheet(console, sheet)
    console.print()
    if startup := sheets.startup_line(result):
        console.print(line(startup, "dim"))
    for fault in sheets.faults(result):
        print_compiler_message(console, f"✗ {fault}")
    terminal.print_notes(console, result.notes)
    for path in written:
        console.print(line(f"Wrote {path}", "dim"), soft_wrap=True)
    console.print(line("Interrupted. " * result.interrupted + result.conclusion, "bold"))


def _fitted(sheet: Table, result: CompareResult, width: int) -> Table:
    """The slowest tests if there are many, and turned round if it then fits better."""
    if len(sheet.rows) > _MAX_TESTS:
        timed = [standing.tests for standing in result.solutions if standing.tests]
        times = [sum(timing.cpu_ms for timing in test) for test in zip(*timed, strict=True)]
        slowest = sorted(range(len(times)), key=times.__getitem__)[-_MAX_TESTS:]
        legend = (
            f"The {_MAX_TESTS} slowest of {len(times)} tests;"
            " --markdown, --html and --json have them all."
        )
        return replace(sheet, rows=[sheet.rows[row] for row in sorted(slowest)], legend=legend)
    turned = sheet.transposed("Solution")
    return min(sheet, turned, key=lambda s: len(_pages(_columns(s), width)) * (len(s.rows) + 2))


def _clipped(name: str) -> str:
    """Names tend to differ at the end."""
    while cell_len(name) > _NAME_WIDTH:
        name = "…" + name[2:]
    return name


def _column(heading: str, cells: Sequence[Cell], names: bool) -> list[Text]:
    """A heading and its cells, all of one width. Figures line up, and so do their asides."""
    texts = [_clipped(cell.text) for cell in cells]
    main, aside = max(map(cell_len, texts)), max(cell_len(cell.aside) for cell in cells)
    column = [Text(_clipped(heading), "dim")]
    for text, cell in zip(texts, cells, strict=True):
        style = _STYLES[cell.tone]
        figure = Text.assemble((text, style))
        figure.align("left" if names else "right", main)
        if aside:
            figure.append(f" {cell.aside:<{aside}}", style if names else "dim")
        column.append(figure)
    width = max(text.cell_len for text in column)
    if aside and not names:
        column[0].align("right", max(main, column[0].cell_len))
    for entry in column:
        entry.align("left" if names or (aside and entry is column[0]) else "right", width)
    return column


def _columns(sheet: Table) -> list[list[Text]]:
    cells = zip(sheet.headings, zip(*sheet.rows, strict=True), strict=True)
    return [_column(heading, own, names=not n) for n, (heading, own) in enumerate(cells)]


def _width(columns: Sequence[Sequence[Text]]) -> int:
    return sum(column[0].cell_len + _GAP for column in columns) - _GAP


def _pages(columns: Sequence[list[Text]], width: int) -> list[list[list[Text]]]:
    """Columns that don't fit go to another table, with the names again."""
    pages = [list(columns[:2])]
    for column in columns[2:]:
        if _width([*pages[-1], column]) > width:
            pages.append([columns[0]])
        pages[-1].append(column)
    return pages


def _bars(cells: Sequence[Cell], width: int) -> list[Text]:
    bars = [Text(" " * width)]
    for cell in cells:
        share = max(cell.bar, 1 / width) if cell.bar else 0
        bars.append(terminal.bar(share, width, _STYLES[cell.tone] or "cyan"))
    return bars


def _print_sheet(console: Console, sheet: Table) -> None:
    columns = _columns(sheet)
    for number, cell in enumerate(sheet.rows[0]):
        if cell.bar is not None:
            room = max(_NARROWEST_BAR, min(_WIDEST_BAR, console.width - _width(columns)))
            columns[number] = _bars([row[number] for row in sheet.rows], room)
    for page in _pages(columns, console.width):
        console.print()
        rule = "─" * max(0, _width(page) - cell_len(sheet.title) - 1)
        console.print(Text.assemble((sheet.title, "bold"), (f" {rule}", "dim")))
        for cells in zip(*page, strict=True):
            row = Text(" " * _GAP).join(cells)
            row.rstrip()
            console.print(row)
    if sheet.legend:
        console.print(line(sheet.legend, "dim"))
