"""A trace's summary in the terminal, and its JSON."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from judge.commands.trace.cells import WALL, mark_at, window
from judge.commands.trace.results import Cell, Node, Trace
from judge.model.verdict import Verdict
from judge.model.words import pluralize
from judge.ui import terminal
from judge.ui.documents import Document
from judge.ui.failure import section
from judge.ui.submission import print_compile_error
from judge.ui.terminal import line

_MAX_ROWS, _MAX_DEPTHS, _MAX_CALLS, _BAR = 24, 12, 20, 30


def conclusion(trace: Trace) -> str:
    count = f"{'at least ' if trace.lower_bound else ''}{pluralize(trace.total, 'node')}"
    if trace.without:
        text = f"Without {trace.without} it makes {count}, and with it {trace.total_with_rule:,}."
    elif not trace.nodes:
        text = "The search never starts on this input."
    else:
        depth = f", up to {max(node.depth for node in trace.nodes):,} deep"
        text = f"The search makes {count}{'' if trace.truncated else depth}."
    if trace.cuts and not trace.without:
        [(rule, times)] = trace.cuts.most_common(1)
        among = " in the steps that were kept" if trace.truncated else ""
        text += f" Line {rule.line}, `{rule.text}`, cuts it {pluralize(times, 'time')}{among}."
    ending = f" The solution gets {trace.verdict}: {trace.detail}" if trace.verdict.failed else ""
    return text + ending


def describe(trace: Trace, node: Node) -> str:
    """A node's call, and what became of it."""
    result = f" → {node.result}" if node.result else ""
    cut = f"  ✂ line {rule.line}" if (rule := trace.cut_at(node)) else ""
    return f"{trace.call_text(node)}{result}{cut}{'  (spared)' if node.spared else ''}"


def board_text(
    board: Sequence[str],
    centre: Cell | None,
    size: Cell,
    width: int,
    mark: Callable[[Cell], Text | None],
) -> Text:
    """Draws part of a board. `mark` gives what to show in a cell, if not the board's own mark."""
    rows, columns = window(board, centre, size)
    lines = []
    for row in rows:
        lines.append(Text(no_wrap=True))
        for cell in ((row, column) for column in columns):
            own = mark_at(board, cell) or " "
            shown = mark(cell) or line(own, "bold" if own != WALL and own.isalpha() else "dim")
            shown.align("right", width)
            lines[-1].append_text(shown)
    if (len(rows), len(columns)) != (len(board), max(map(len, board))):
        lines.append(Text(f"rows {rows[0]}–{rows[-1]}, columns {columns[0]}–{columns[-1]}", "dim"))
    return Text("\n").join(lines)


def _print_board(console: Console, trace: Trace) -> None:
    free = [
        n.cell for n in trace.nodes if n.cell and mark_at(trace.board, n.cell) not in (WALL, None)
    ]
    visits = Counter(free)
    once = len(visits) == len(free)
    numbers = {cell: order for order, cell in enumerate(free, 1)} if once else visits
    width = 1 + len(str(max(numbers.values(), default=0)))

    def mark(cell: Cell) -> Text | None:
        return Text(str(numbers[cell]), "cyan") if cell in numbers else None

    size = (_MAX_ROWS, max(4, (console.width - 2) // width))
    title = "Order of visits" if once else "Visits to each cell"
    section(console, title, board_text(trace.board, trace.nodes[0].cell, size, width, mark))


def _print_depths(console: Console, trace: Trace) -> None:
    deepest = max(node.depth for node in trace.nodes)
    band = deepest // _MAX_DEPTHS + 1
    counts, table = Counter(node.depth // band for node in trace.nodes), terminal.make_table()
    for title in ("Depth", "Nodes", ""):
        table.add_column(title, justify="right")
    for number, count in sorted(counts.items()):
        low, high = number * band, min(deepest, number * band + band - 1)
        bar = terminal.bar(count / max(counts.values()), _BAR, "cyan")
        table.add_row(f"{low}–{high}" if low < high else str(low), f"{count:,}", bar)
    console.print(table)


def print_trace(console: Console, trace: Trace, written: Sequence[Path]) -> None:
    console.print(line(trace.title, "bold"))
    if trace.verdict is Verdict.CE:
        print_compile_error(console, trace.detail)
        return
    if trace.board:
        _print_board(console, trace)
    elif trace.nodes:
        first = trace.nodes[:_MAX_CALLS]
        calls = [line(" " * node.depth + describe(trace, node)) for node in first]
        calls += [Text("…", "dim")] if len(trace.nodes) > _MAX_CALLS else []
        section(console, "Calls", Text("\n", no_wrap=True, overflow="ellipsis").join(calls))
    if trace.nodes:
        _print_depths(console, trace)
    terminal.print_notes(console, trace.notes)
    terminal.print_written(console, written)
    console.print(line(conclusion(trace), "bold"))


def trace_document(trace: Trace) -> Document:
    def step(node: Node) -> Document:
        point, cut = trace.points[node.point], trace.cut_at(node)
        return {
            "depth": node.depth,
            "cell": node.cell,
            "cut_by": cut and cut.line,
            "parent": node.parent if node.parent >= 0 else None,
            "function": point.name,
            "values": {k: v for k, v in zip(point.values, node.values, strict=False) if v},
            "result": node.result or None,
            "spared": node.spared,
        }

    return {
        "verdict": trace.verdict,
        "detail": trace.detail,
        "nodes": trace.total,
        "nodes_with_rule": trace.total_with_rule,
        "lower_bound": trace.lower_bound,
        "truncated": trace.truncated,
        "steps": [step(node) for node in trace.nodes],
        "notes": trace.notes,
    }
