"""The table of a submission's tests: grouped by subtask, and folded to fit a screen."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.table import Table
from rich.text import Text

from judge.model.results import CaseResult
from judge.model.scores import SubtaskScore
from judge.model.verdict import Verdict
from judge.model.words import duration, pluralize, points
from judge.ui import terminal
from judge.ui.plain import describe_limits, memory
from judge.ui.terminal import badge, line

MAX_ROWS = 24
RERUN_MARK = "*"
_NAME_WIDTH, _BAR_WIDTH, _MAX_WRAPPED_ROWS = 22, 6, 8

Marks = Mapping[str, str]  # words to put before the reasons of some tests


class Row(NamedTuple):
    """One test or several with the same verdict, or else the heading of a subtask."""

    cases: Sequence[CaseResult]
    subtask: SubtaskScore | None = None


def fold(
    cases: Sequence[CaseResult], subtasks: Sequence[SubtaskScore], most: int, marks: Marks
) -> list[Row]:
    """Gives each test a row if they fit. Else ACs share rows, and then failures do too."""
    owners = {test: subtask.name for subtask in subtasks for test in subtask.tests}
    groups: dict[str, list[CaseResult]] = {"": [], **{subtask.name: [] for subtask in subtasks}}
    for case in cases:
        groups[owners.get(case.name, "")].append(case)
    first_failure = next((case for case in cases if case.verdict.failed), None)

    def folded(own: list[CaseResult], foldable: set[Verdict]) -> list[Row]:
        def key(case: CaseResult) -> object:
            special = case is first_failure or case.rerun or case.name in marks
            return (case.verdict,) if case.verdict in foldable and not special else case.name

        return [Row(list(run)) for _, run in groupby(own, key)]

    for foldable in (set[Verdict](), {Verdict.AC, Verdict.SKIP}, set(Verdict)):
        rows = folded(groups[""], foldable)
        for subtask in subtasks:
            rows += [Row((), subtask), *folded(groups[subtask.name], foldable)]
        if len(rows) <= most:
            break
    return rows


def _label(name: str) -> str:
    if len(name) > _NAME_WIDTH:  # names tend to differ at the end
        return f"{name[: _NAME_WIDTH // 2 - 1]}…{name[-_NAME_WIDTH // 2 :]}"
    return name


def _subtask_cells(subtask: SubtaskScore) -> list[Text]:
    most, name = subtask.max_score, subtask.name
    earned = points(subtask.score) + ("" if most is None else f" of {points(most)}")
    reason = line(f"{earned} points", "bold")
    if subtask.verdict is Verdict.SKIP:
        reason += line(" so far", "dim")
    elif subtask.waits_for:
        reason += line(f"; needs {_subtask_name(subtask.waits_for)}", "yellow")
    return [
        line(_label(_subtask_name(name)), "bold"),
        badge(subtask.verdict),
        Text(),
        Text(),
        reason,
    ]


def _subtask_name(name: str) -> str:
    return f"subtask {name}" if name.isdigit() else name


def _cells(row: Sequence[CaseResult], time_limit: float, mark: str, inside: str) -> list[Text]:
    """`inside` is the subtask that the row stands under."""
    first, verdict = row[0], row[0].verdict
    names = [case.name.removeprefix(f"{inside}/") for case in (first, row[-1])]
    label = ("  " if inside else "") + _label(" … ".join(names[: len(row)]))
    reason = line(_reason(first)) if len(row) == 1 else line(pluralize(len(row), "test"), "dim")
    if mark:
        reason = Text.assemble((f"{mark} ", "bold"), reason)
    if verdict is Verdict.SKIP:
        return [line(label, "dim"), badge(verdict), Text(), Text(), reason]
    cpu = max(case.cpu_ms for case in row)
    used = max(c.cpu_ms / 1000 / (c.limits.time if c.limits else time_limit) for c in row)
    bar = terminal.bar(used, _BAR_WIDTH, "yellow" if verdict is Verdict.TLE else "cyan")
    return [
        line(label),
        badge(verdict).append(RERUN_MARK if first.rerun else ""),
        Text.assemble(f"{duration(cpu)} ", bar),
        Text(memory(max(case.memory_kib for case in row))),
        reason,
    ]


def _reason(case: CaseResult) -> str:
    earned = "" if case.points is None else f"scores {points(case.points)}"
    limits = f"limits {describe_limits(case.limits)}" if case.limits else ""
    return "; ".join(filter(None, (earned, case.detail[:200]))) or limits


def lay_out(rows: Sequence[Row], time_limit: float, marks: Marks, width: int) -> Table:
    """The reason gets the room that is left, and wraps if few rows need that."""
    headings = [Text(title) for title in ("Test", "", "CPU" + " " * (_BAR_WIDTH + 1), "Memory")]
    cells, inside = [], ""
    for cases, subtask in rows:
        if subtask:
            cells.append(_subtask_cells(subtask))
            inside = subtask.name
        else:
            cells.append(_cells(cases, time_limit, marks.get(cases[0].name, ""), inside))
    widths = [max(row[n].cell_len for row in (headings, *cells)) for n in range(len(headings))]
    table = terminal.make_table()
    for number, heading in enumerate(headings):
        table.add_column(heading, no_wrap=True, justify="right" if number > 1 else "left")
    room = max(6, width - sum(widths) - 2 * len(widths))
    title, long = "Reason" if any(row[-1] for row in cells) else "", []
    table.add_column(title, max_width=room, overflow="fold")
    for row in cells:
        long += [row] if row[-1].cell_len > room else []
        row[-1] = _fitted(row[-1], room * 2 - room // 3 if len(long) <= _MAX_WRAPPED_ROWS else room)
        table.add_row(*row)
    return table


def _fitted(reason: Text, room: int) -> Text:
    """Shortens a reason. Of "line 3: expected a, got b", the place goes first."""
    if reason.cell_len > room and (place := re.match(r"line \d+: ", reason.plain)):
        reason = reason[place.end() :]
    reason.truncate(room, overflow="ellipsis")
    return reason
