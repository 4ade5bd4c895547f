"""A comparison as GitHub-flavoured Markdown."""

import re

from judge.commands.compare import tables as sheets
from judge.commands.compare.results import CompareResult
from judge.commands.compare.tables import Cell, Table
from judge.ui.plain import one_line

_BAR_WIDTH = 12
_MAX_FAULT_LENGTH = 300
# An underscore inside a word is no emphasis, and file names are full of them.
_SPECIAL = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])")


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", one_line(text))


def _cell(cell: Cell) -> str:
    if cell.bar:
        return "█" * max(1, round(cell.bar * _BAR_WIDTH))
    text = _escaped(f"{cell.text} {cell.aside}".strip())
    return f"**{text}**" if cell.tone == "best" else text


def _table(sheet: Table) -> list[str]:
    left = [not number or cell.bar is not None for number, cell in enumerate(sheet.rows[0])]
    rows = [
        [_escaped(heading) for heading in sheet.headings],
        [":--" if is_left else "--:" for is_left in left],
        *([_cell(cell) for cell in row] for row in sheet.rows),
    ]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return [f"### {sheet.title}", table, _escaped(sheet.legend)]


def as_markdown(result: CompareResult) -> str:
    blocks = [
        f"## {_escaped(sheets.title(result))}",
        f"**{'Interrupted. ' * result.interrupted}{_escaped(result.conclusion)}**",
        _escaped(f"{sheets.conditions(result)}. {sheets.startup_line(result)}".strip()),
    ]
    if result.tests:
        for sheet in (sheets.totals(result), *sheets.details(result), *sheets.by_test(result)):
            blocks += _table(sheet)
    remarks = [f"✗ {fault[:_MAX_FAULT_LENGTH]}" for fault in sheets.faults(result)]
    remarks += [f"Note: {note}" for note in result.notes]
    blocks.append("\n".join(f"- {_escaped(remark)}" for remark in remarks))
    return "\n\n".join(filter(None, blocks))
