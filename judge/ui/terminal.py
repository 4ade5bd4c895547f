"""The console, and the small pieces that all tables are made of.

Users' text reaches rich only as `Text` made here, so it is never read as markup or control codes.
"""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from judge.model.problem import Limits
from judge.model.verdict import Verdict
from judge.ui.plain import escape_controls, one_line

STYLES = {
    Verdict.AC: "green",
    Verdict.WA: "red",
    Verdict.PE: "red",
    Verdict.TLE: "yellow",
    Verdict.MLE: "yellow",
    Verdict.OLE: "yellow",
    Verdict.RE: "magenta",
    Verdict.CE: "magenta",
    Verdict.JE: "cyan",
    Verdict.SKIP: "dim",
}


def make_console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def make_table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def line(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)


def block(text: str, style: str = "") -> Text:
    return Text(escape_controls(text.replace("\r\n", "\n").rstrip("\n")), style)


def badge(verdict: Verdict) -> Text:
    return Text(verdict.value, f"bold {STYLES[verdict]}")


def bar(fraction: float, width: int, style: str) -> Text:
    """Readable without colour too: the empty part is drawn with another character."""
    filled = max(0, min(width, round(fraction * width)))
    return Text.assemble(("━" * filled, style), ("·" * (width - filled), "dim"))


def describe_limits(limits: Limits, language: str = "", allowance: float = 0) -> str:
    extra = f" + {allowance:g} for {language}" if allowance else ""
    return f"{limits.time:g} s, {limits.memory:g} MiB{extra}"


def print_notes(console: Console, notes: tuple[str, ...]) -> None:
    for note in notes:
        console.print(Text.assemble(("Note: ", "yellow"), block(note)))


def print_command(console: Console, label: str, command: str) -> None:
    """On one line whatever its length, so that it can be copied."""
    console.print(Text(label, "dim"))
    console.print(Text.assemble("  ", line(command, "bold")), soft_wrap=True)
