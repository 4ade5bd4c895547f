"""What `judge doctor` prints."""

from rich.console import Console
from rich.text import Text

from judge.report import terminal
from judge.report.plain import duration, memory
from judge.report.terminal import line
from judge.workflows.doctor import Checkup


def _mark(ok: bool) -> Text:
    return Text("✓", "green") if ok else Text("✗", "yellow")


def print_checkup(console: Console, checkup: Checkup) -> None:
    table = terminal.make_table()
    for title in ("", "Language", "Files", "Found"):
        table.add_column(title)
    for title in ("Start", "Memory", "Allowance"):
        table.add_column(title, justify="right", no_wrap=True)
    for language in checkup.languages:
        table.add_row(
            _mark(language.works),
            line(language.name),
            line(" ".join(language.extensions[:2])),
            line(language.detail) if language.works else Text("no", "yellow"),
            duration(language.startup_ms) if language.startup_ms else "",
            memory(language.memory_kib) if language.memory_kib else "",
            f"{language.memory_allowance:g} MiB" if language.memory_allowance else "",
        )
    console.print(table)
    for language in checkup.languages:
        if not language.works:
            console.print(line(f"{language.name}: {language.detail[:300]}"))
    console.print()
    table = terminal.make_table()
    table.show_header = False
    for _ in range(3):
        table.add_column(overflow="fold")
    for ability in checkup.abilities:
        table.add_row(_mark(ability.ok), ability.name, line(ability.detail))
    places = {
        "Runner": f"{checkup.runner}, {checkup.jobs} at a time",
        "Workspace": checkup.workspace or "none; the bundled problems are in use",
        "Cache": checkup.cache,
        "Settings": checkup.config,
    }
    for label, value in places.items():
        table.add_row("", label, line(str(value)))
    console.print(table)
