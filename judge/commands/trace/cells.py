"""Works out which of a search's values are the row and the column. Pure functions."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from judge.analysis.tracing import Point
from judge.commands.trace.results import Cell, Node

_LOOKED_AT, _ENOUGH = 2000, 0.9
_PAIR = re.compile(r"[(\[](-?\d+), (-?\d+)[)\]]")
WALL, START = "#", "S"


class Axes(NamedTuple):
    """The names of the values that are the row and the column, and what they count from."""

    row: str
    column: str
    origin: int

    def cell(self, numbers: dict[str, int]) -> Cell | None:
        if self.row not in numbers or self.column not in numbers:
            return None
        return numbers[self.row] + 1 - self.origin, numbers[self.column] + 1 - self.origin


def numbers_of(node: Node, point: Point) -> dict[str, int]:
    """A node's whole numbers by name. A pair gives two, and a visit's are named by position."""
    numbers: dict[str, int] = {}
    for position, (name, value) in enumerate(zip(point.values, node.values, strict=False)):
        name = str(position) if point.is_visit else name
        if pair := _PAIR.fullmatch(value):
            numbers |= {f"{name}[0]": int(pair[1]), f"{name}[1]": int(pair[2])}
        elif re.fullmatch(r"-?\d+", value):
            numbers[name] = int(value)
    return numbers


def with_cells(nodes: Sequence[Node], points: Sequence[Point], axes: Axes) -> list[Node]:
    return [node._replace(cell=axes.cell(numbers_of(node, points[node.point]))) for node in nodes]


def choose_axes(
    nodes: Sequence[Node],
    points: Sequence[Point],
    board: Sequence[str],
    names: Sequence[str],
    origin: int | None,
) -> Axes | None:
    """Finds the two values that move over the board as a walk would, if any do.

    `names` and `origin` are what the user has said, if anything.
    """
    numbers = [numbers_of(node, points[node.point]) for node in nodes[:_LOOKED_AT] if board]
    known = list(dict.fromkeys(name for own in numbers for name in own))
    stated = bool(names) or any(point.is_visit for point in points)
    # Of two that fit equally, the earlier parameters win, and the row comes first.
    pairs = sorted(permutations(known, 2), key=lambda p: known.index(p[0]) > known.index(p[1]))
    pairs = [(names[0], names[1])] if names else pairs[:1] if stated else pairs
    choices = (
        Axes(*pair, base) for pair in pairs for base in ((0, 1) if origin is None else [origin])
    )
    walks = {axes: list(map(axes.cell, numbers)) for axes in choices}
    fits = {axes: _fit(nodes, cells, board) for axes, cells in walks.items() if any(cells)}
    usable = (axes for axes, (is_a_walk, _) in fits.items() if is_a_walk or stated)
    return max(usable, key=lambda axes: fits[axes][1], default=None)


def _fit(
    nodes: Sequence[Node], cells: list[Cell | None], board: Sequence[str]
) -> tuple[bool, float]:
    """Whether the cells make a walk on the board, and a score among those that do."""
    first = next(filter(None, cells))
    pairs = (
        (cells[node.parent], cell)
        for node, cell in zip(nodes, cells, strict=False)
        # One function may hand a cell on to another, which is no move.
        if node.parent >= 0
        and (cells[node.parent] != cell or nodes[node.parent].point == node.point)
    )
    moves = [(here, there) for here, there in pairs if here and there]
    lengths = [abs(a - c) + abs(b - d) for (a, b), (c, d) in moves]
    short = _share([0 < length <= 3 for length in lengths])  # a knight's move is 3
    # A call may be made for a wall, and return at once. One that goes on stands on a free cell.
    standing = [here for here, _ in moves] or list(filter(None, cells))
    free = _share([mark_at(board, cell) not in (WALL, None) for cell in standing])
    starts = mark_at(board, first) == START
    walks = min(short, free) >= _ENOUGH and (bool(moves) or starts)
    return walks, _share([length == 1 for length in lengths]) + 2 * free + starts


def _share(truths: list[bool]) -> float:
    return sum(truths) / len(truths) if truths else 1


def mark_at(board: Sequence[str], cell: Cell) -> str | None:
    row, column = cell
    inside = 0 < row <= len(board) and 0 < column <= len(board[row - 1])
    return board[row - 1][column - 1] if inside else None


def window(board: Sequence[str], centre: Cell | None, size: Cell) -> tuple[range, range]:
    """The rows and columns to show. It moves in jumps, so that the picture keeps still."""

    def part(count: int, at: int, room: int) -> range:
        first = max(1, min((at - room // 4) // (room // 2) * (room // 2), count - room + 1))
        return range(first, min(count, first + room - 1) + 1)

    row, column = centre or (1, 1)
    return part(len(board), row, size[0]), part(max(map(len, board)), column, size[1])
