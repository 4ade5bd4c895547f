"""Tables of figures that can be laid out for the terminal, as Markdown or on a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from judge.ui import terminal
from judge.ui.plain import one_line
from judge.ui.terminal import line

Tone = Literal["", "best", "bound", "wrong", "faint"]
_STYLES = {"": "", "best": "bold green", "bound": "yellow", "wrong": "red", "faint": "dim"}
_GAP = 2
_NAME_WIDTH = 24
_NARROWEST_BAR, _WIDEST_BAR = 4, 30
_MARKDOWN_BAR = 12
# An underscore inside a word is no emphasis, and file names are full of them.
_SPECIAL = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True)
class Cell:
    text: str = ""
    aside: str = ""  # a spread or an interval
    tone: Tone = ""
    bar: float | None = None  # a share of the longest, drawn in place of text


@dataclass(frozen=True)
class Table:
    """A table whose first column names the rows."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    legend: str = ""

    def transposed(self, corner: str) -> "Table":
        names, *columns = zip(*self.rows, strict=True)
        rows = [[Cell(h), *column] for h, column in zip(self.headings[1:], columns, strict=True)]
        return Table(self.title, [corner, *(name.text for name in names)], rows, self.legend)


def lines_needed(table: Table, width: int) -> int:
    """About how many lines the table takes in a terminal of this width."""
    return len(_pages(_columns(table), width)) * (len(table.rows) + 2)


def _clipped(name: str) -> str:
    """Shortens a name from the left, as names tend to differ at the end."""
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


def _columns(table: Table) -> list[list[Text]]:
    cells = zip(table.headings, zip(*table.rows, strict=True), strict=True)
    return [_column(heading, own, names=not n) for n, (heading, own) in enumerate(cells)]


def _width(columns: Sequence[Sequence[Text]]) -> int:
    return sum(column[0].cell_len + _GAP for column in columns) - _GAP


def _pages(columns: Sequence[list[Text]], width: int) -> list[list[list[Text]]]:
    """Moves the columns that don't fit to further tables, each with the names again."""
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


def print_table(console: Console, table: Table) -> None:
    columns = _columns(table)
    for number, cell in enumerate(table.rows[0]):
        if cell.bar is not None:
            room = max(_NARROWEST_BAR, min(_WIDEST_BAR, console.width - _width(columns)))
            columns[number] = _bars([row[number] for row in table.rows], room)
    for page in _pages(columns, console.width):
        console.print()
        rule = "─" * max(0, _width(page) - cell_len(table.title) - 1)
        console.print(Text.assemble((table.title, "bold"), (f" {rule}", "dim")))
        for cells in zip(*page, strict=True):
            row = Text(" " * _GAP).join(cells)
            row.rstrip()
            console.print(row)
    if table.legend:
        console.print(line(table.legend, "dim"))


def escape_markdown(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", one_line(text))


def _markdown_cell(cell: Cell) -> str:
    if cell.bar:
        return "█" * max(1, round(cell.bar * _MARKDOWN_BAR))
    text = escape_markdown(f"{cell.text} {cell.aside}".strip())
    return f"**{text}**" if cell.tone == "best" else text


def as_markdown(table: Table) -> list[str]:
    """The title, the table and its legend, as blocks of GitHub-flavoured Markdown."""
    left = [not number or cell.bar is not None for number, cell in enumerate(table.rows[0])]
    rows = [
        [escape_markdown(heading) for heading in table.headings],
        [":--" if is_left else "--:" for is_left in left],
        *([_markdown_cell(cell) for cell in row] for row in table.rows),
    ]
    body = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return [f"### {table.title}", body, escape_markdown(table.legend)]
