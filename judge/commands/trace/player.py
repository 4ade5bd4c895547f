"""Plays a trace in the terminal."""

import contextlib
import os
import re
import select
import termios
import tty
from collections.abc import Iterator
from itertools import pairwise

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from judge.commands.trace.cells import WALL, mark_at
from judge.commands.trace.report import board_text, describe
from judge.commands.trace.results import Cell, Trace
from judge.ui.terminal import line

_ARROWS = {(0, 1): "→", (1, 0): "↓", (0, -1): "←", (-1, 0): "↑"}
_KEY = re.compile(r"\x1b[\[O].|.", re.S)
_MOVES = {"C": 1, "l": 1, "D": -1, "h": -1}  # by the last character of a key
_STEPS_PER_SECOND, _LONGEST_SECONDS, _FRAMES_PER_SECOND = 5, 30, 20
_OTHER_LINES = 6


def play(console: Console, trace: Trace) -> None:
    """Ends at q or, if no key was pressed, after the last step."""
    last, position, paused, touched = len(trace.nodes) - 1, 0, False, False
    speed = max(_STEPS_PER_SECOND, last / _LONGEST_SECONDS)
    with _single_keys(), Live(console=console, screen=True, auto_refresh=False) as live:
        while True:
            state = "paused" if paused else f"{speed:,.0f} a second"
            live.update(_frame(trace, position, state, console), refresh=True)
            stride, at_the_end = max(1, round(speed / _FRAMES_PER_SECOND)), position == last
            wait = (
                None if paused or (at_the_end and touched) else 1 if at_the_end else stride / speed
            )
            if not select.select([0], [], [], wait)[0]:
                if at_the_end:
                    return
                position = min(last, position + stride)
                continue
            touched = True
            for key in _KEY.findall(os.read(0, 64).decode(errors="replace") or "q"):
                if key in ("q", "Q", "\x1b", "\x04"):
                    return
                if key == " ":
                    paused, position = (False, 0) if at_the_end else (not paused, position)
                elif key[-1] in _MOVES:
                    paused, position = True, max(0, min(last, position + _MOVES[key[-1]]))
                elif key in "+=-":
                    speed = max(1, speed / 2) if key == "-" else min(1e6, speed * 2)


@contextlib.contextmanager
def _single_keys() -> Iterator[None]:
    before = termios.tcgetattr(0)
    try:
        tty.setcbreak(0, termios.TCSANOW)
        yield
    finally:
        termios.tcsetattr(0, termios.TCSAFLUSH, before)


def _frame(trace: Trace, position: int, state: str, console: Console) -> RenderableType:
    room, node = max(4, console.height - _OTHER_LINES), trace.nodes[position]
    path = [trace.nodes[at] for at in trace.path_to(position)]
    # Only the last call's fate is known at this moment.
    calls = [*map(trace.call_text, path[-room:-1]), describe(trace, node)]
    stack = [Text(f"{'Path' if trace.spreads else 'Stack'}, {len(path):,} deep", "bold")]
    stack += [line(call, "dim" if number else "") for number, call in enumerate(reversed(calls))]
    table = Table.grid(padding=(0, 4, 0, 0))
    parts = [Text("\n", no_wrap=True, overflow="ellipsis").join(stack[:room])]
    legend = ""
    if trace.board:
        cells = [step.cell for step in path if step.cell]
        arrows = {a: _ARROWS.get((b[0] - a[0], b[1] - a[1]), "*") for a, b in pairwise(cells)}

        def mark(cell: Cell) -> Text | None:
            first = trace.first_visits.get(cell, position + 1)
            if cell == node.cell:
                return Text("@", "bold yellow")
            if cell in arrows:
                return Text(arrows[cell], "bold cyan")
            if first > position or mark_at(trace.board, cell) == WALL:
                return None
            front = trace.spreads and trace.nodes[first].depth == node.depth
            return Text("o", "yellow") if front else Text("x", "red")

        parts.insert(0, board_text(trace.board, node.cell, (room - 1, console.width // 4), 2, mark))
        legend = "@ here   → path   # wall   " + (
            "o front   x done" if trace.spreads else "x given up   ✂ cut by a rule"
        )
    table.add_row(*parts)
    heading = f"Step {position + 1:,} of {len(trace.nodes):,}, {state}"
    keys = "Space pause   ← → step   + - speed   q quit"
    return Group(
        line(trace.title, "bold"),
        Text(heading),
        Text(),
        table,
        Text(legend, "dim"),
        Text(keys, "dim"),
    )
