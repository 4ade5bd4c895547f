"""What the commands under `judge tests` print."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from judge.commands.tests.changing import Changed
from judge.commands.tests.viewing import TestView
from judge.files.checks import shown
from judge.model.results import Excerpt
from judge.model.words import pluralize
from judge.ui import terminal
from judge.ui.documents import Document
from judge.ui.failure import excerpt_text, print_drawing, section, side_by_side
from judge.ui.plain import memory
from judge.ui.terminal import line

_MAX_ANSWERS, _MAX_NOTES = 3, 8
_FIXED_COLUMNS = 32  # the sizes, the cases and the gaps


def _size(count: int | None) -> str:
    if count is None:
        return "missing"
    kib = count / 1024
    return f"{count} B" if kib < 1 else f"{kib:.1f} KiB" if kib < 1000 else memory(kib)


def _preview(view: TestView) -> str:
    return " / ".join(" ".join(text.split()) for text in view.input.lines)


def _text(excerpt: Excerpt | None) -> str | None:
    return excerpt and "".join(text.rstrip("\n") + "\n" for text in excerpt.lines)


def _fields(view: TestView) -> Document:
    return {
        "name": view.test.name,
        "group": view.test.group,
        "input_bytes": view.input_bytes,
        "answer_bytes": view.answer_bytes,
        "cases": view.cases,
    }


def list_document(views: Sequence[TestView], notes: Sequence[str]) -> Document:
    return {"tests": [_fields(v) | {"preview": _preview(v)} for v in views], "notes": notes}


def print_list(console: Console, views: Sequence[TestView], notes: Sequence[str]) -> None:
    table, with_cases = terminal.make_table(), any(view.cases for view in views)
    names = min(max((cell_len(view.test.name) for view in views), default=0), console.width // 2)
    table.add_column("Test", overflow="fold", max_width=max(4, names))
    for title in ("Input", "Answer", *(["Cases"] if with_cases else [])):
        table.add_column(title, justify="right", no_wrap=True)
    room = max(8, console.width - names - _FIXED_COLUMNS)
    table.add_column("It starts with", no_wrap=True, overflow="ellipsis", max_width=room)
    for view in views:
        sizes = (_size(view.input_bytes), _size(view.answer_bytes))
        cases = [f"{view.cases:,}" if view.cases else ""] if with_cases else []
        table.add_row(line(view.test.name), *sizes, *cases, line(_preview(view)[: room * 2], "dim"))
    if views:
        console.print(table)
    terminal.print_notes(console, notes[:_MAX_NOTES])
    if more := notes[_MAX_NOTES:]:
        console.print(Text(f"… and {pluralize(len(more), 'more note')}; --json has all.", "dim"))
    console.print(Text(pluralize(len(views), "test") if views else "No tests yet.", "bold"))


def show_document(view: TestView, notes: Sequence[str]) -> Document:
    cut = view.input.more or bool(view.answer and view.answer.more)
    texts = {"input": _text(view.input), "answer": _text(view.answer), "picture": view.picture}
    return _fields(view) | texts | {"truncated": cut, "notes": notes}


def print_test(console: Console, view: TestView, notes: Sequence[str]) -> None:
    test = view.test
    console.print(terminal.heading(test.name, pluralize(view.cases, "case") if view.cases else ""))
    for title, path, start in (
        ("Input", test.input, view.input),
        ("Answer", test.answer, view.answer),
    ):
        if path and start:
            section(console, title, excerpt_text(start))
            if start.more:
                console.print(line(f"  All of it is in {shown(path)}", "dim"), soft_wrap=True)
    if view.picture:
        print_drawing(console, view.picture)
    terminal.print_notes(console, notes[:_MAX_NOTES])


def change_document(changed: Changed) -> Document:
    return {"message": changed.message, "changed": changed.tests, "notes": list(changed.notes)}


def print_change(console: Console, changed: Changed, undo_command: str | None) -> None:
    for new in changed.answers[:_MAX_ANSWERS]:
        console.print(line(new.test.name, "bold cyan"))
        if new.difference:
            console.print(side_by_side(new.difference, console.width, ("New", "Old")))
        else:
            section(console, "New answer", excerpt_text(new.start))
    console.print(line(changed.message, "bold"))
    terminal.print_notes(console, changed.notes[:_MAX_NOTES])
    if undo_command:
        terminal.print_command(console, "To take that back:", undo_command)
