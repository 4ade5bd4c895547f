"""Tables of figures that can be laid out for the terminal, as Markdown or on a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from judge.model.scores import Score
from judge.ui import terminal
from judge.ui.plain import escape_controls, one_line, split_code
from judge.ui.terminal import block

Tone = Literal["", "best", "bound", "wrong", "faint"]
_STYLES = {"": "", "best": "bold green", "bound": "yellow", "wrong": "red", "faint": "dim"}
_GAP = 2
_NAME_WIDTH = 24
_NARROWEST_BAR, _WIDEST_BAR = 4, 30
_MARKDOWN_BAR, _MAX_CODE_LINES = 12, 100
# An underscore inside a word is no emphasis, and file names are full of them.
_SPECIAL = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True)
class Cell:
    text: str = ""
    aside: str = ""  # a spread or an interval
    tone: Tone = ""
    bar: float | None = None  # a share of the longest, drawn in place of text


NOTHING = Cell("–", tone="faint")


def score_cell(score: Score | None) -> Cell:
    if not score:
        return NOTHING
    return Cell(str(score), tone="bound" if score.at_least else "")


@dataclass(frozen=True)
class Table:
    """A table whose first column names the rows."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    legend: str = ""
    long_names: bool = False  # they get all the room that is left, and lose their ends

    def transposed(self, corner: str) -> "Table":
        names, *columns = zip(*self.rows, strict=True)
        rows = [[Cell(h), *column] for h, column in zip(self.headings[1:], columns, strict=True)]
        return Table(self.title, [corner, *(name.text for name in names)], rows, self.legend)


def lines_needed(table: Table, width: int) -> int:
    """About how many lines the table takes in a terminal of this width."""
    return len(_pages(_columns(table, width), width)) * (len(table.rows) + 2)


def _clipped(name: str) -> str:
    """Shortens a name from the left, as names tend to differ at the end."""
    while cell_len(name) > _NAME_WIDTH:
        name = "…" + name[2:]
    return name


def _column(heading: str, cells: Sequence[Cell], names: bool, room: int = 0) -> list[Text]:
    """A heading and its cells, all of one width. Figures line up, and so do their asides."""
    texts = [_cut(cell.text, room) if room else _clipped(cell.text) for cell in cells]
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


def _cut(name: str, room: int) -> str:
    return name if cell_len(name) <= room else f"{set_cell_size(name, room - 1).rstrip()}…"


def _columns(table: Table, width: int) -> list[list[Text]]:
    first, *others = zip(table.headings, zip(*table.rows, strict=True), strict=True)
    figures = [_column(heading, cells, names=False) for heading, cells in others]
    room = max(_NAME_WIDTH, width - _width(figures) - _GAP) if table.long_names else 0
    return [_column(*first, names=True, room=room), *figures]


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
    columns = _columns(table, console.width)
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
        console.print(block(table.legend, "dim"))


def escape_markdown(text: str, keep_code: bool = False) -> str:
    """Makes text mean only itself. With `keep_code`, what stands in backticks is shown as code."""
    pieces = split_code(one_line(text)) if keep_code else [one_line(text)]
    return "".join(
        f"`{piece}`" if number % 2 else _SPECIAL.sub(r"\\\g<0>", piece)
        for number, piece in enumerate(pieces)
    )


def code_block(text: str) -> str:
    return "\n".join(f"    {row}" for row in escape_controls(text).splitlines()[:_MAX_CODE_LINES])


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
    return [f"### {table.title}", body, *map(escape_markdown, table.legend.split("\n"))]
