"""What `add`, `gen` and `import` did, or why they refused."""

import os

from rich.console import Console
from rich.text import Text

from judge.judging.adding import AddResult
from judge.judging.candidates import Disagreement
from judge.model.words import pluralize
from judge.ui import terminal
from judge.ui.documents import Document
from judge.ui.failure import excerpt_text, section, side_by_side
from judge.ui.terminal import badge, block, line

_MAX_LISTED = 5


def _some(items: list[str]) -> str:
    if len(items) > _MAX_LISTED:
        items = [*items[: _MAX_LISTED - 2], "…", items[-1]]
    return ", ".join(items)


def print_added(console: Console, admission: AddResult) -> None:
    several = len(admission.added) > 1
    if admission.answer:
        section(console, "Answer", excerpt_text(admission.answer))
    if admission.breaks:
        table = terminal.make_table()
        table.add_column("They break" if several else "It breaks", overflow="fold")
        table.add_column("")
        table.add_column("Reason")
        for solution, case in admission.breaks.items():
            where = f"{case.name}: " if several else ""
            table.add_row(line(solution), badge(case.verdict), line(where + case.detail[:100]))
        console.print(table)
    if admission.passing:
        console.print(line(f"Still passing: {', '.join(admission.passing)}", "dim"))
    if admission.duplicates:
        pairs = [f"{label} is '{twin}'" for label, twin in admission.duplicates.items()]
        console.print(line(f"Passed over {pluralize(len(pairs), 'duplicate')}: {_some(pairs)}"))
    terminal.print_notes(console, tuple(admission.notes))
    if not admission.added:
        console.print(Text("Nothing new was added.", "bold"))
    elif several:
        what = f" {pluralize(len(admission.added), 'test')} to {admission.problem}"
        console.print(
            Text.assemble(("Added", "bold green"), line(f"{what}: {_some(admission.added)}"))
        )
    else:
        files = " and ".join(os.path.relpath(path) for path in admission.files)
        console.print(Text.assemble(("Added", "bold green"), line(f" {files}")))


def print_refusal(console: Console, refusal: Disagreement) -> None:
    console.print(Text.assemble(line(f"{refusal}: ", "bold"), block(refusal.check.detail)))
    if refusal.check.difference:
        console.print(side_by_side(refusal.check.difference, console.width))
    console.print(
        Text.assemble(("Refused", "bold red"), ": nothing was written; --force overrides.")
    )


def added_document(admission: AddResult) -> Document:
    return {
        "problem": admission.problem,
        "added": admission.added,
        "duplicates": list(admission.duplicates.values()),
        "breaks": [
            {"solution": name, "test": case.name, "verdict": case.verdict, "detail": case.detail}
            for name, case in admission.breaks.items()
        ],
        "notes": admission.notes,
    }


def refusal_document(refusal: Disagreement) -> Document:
    return {"added": [], "refused": f"{refusal}: {refusal.check.detail}"}
