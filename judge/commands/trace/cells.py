"""Works out which of a search's values are the row and the column. Pure functions."""

import re
from collections.abc import Sequence
from itertools import permutations

from judge.analysis.tracing import Point
from judge.commands.trace.results import Cell, Node

_LOOKED_AT, _ENOUGH = 2000, 0.9
_PAIR = re.compile(r"[(\[](-?\d+), (-?\d+)[)\]]")
WALL, START = "#", "S"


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


def find_cells(
    nodes: Sequence[Node],
    points: Sequence[Point],
    board: Sequence[str],
    names: Sequence[str],
    origin: int | None,
) -> list[Cell | None] | None:
    """Gives each node's cell, or None if no two values move over the board as a walk would.

    `names` and `origin` are what the user has said, if anything.
    """
    numbers = [numbers_of(node, points[node.point]) for node in nodes]
    known = list(dict.fromkeys(name for own in numbers[:_LOOKED_AT] for name in own))
    stated = bool(names) or any(point.is_visit for point in points)
    # Of two that fit equally, the earlier parameters win, and the row comes first.
    pairs = sorted(permutations(known, 2), key=lambda p: known.index(p[0]) > known.index(p[1]))
    pairs = [(names[0], names[1])] if names else pairs[:1] if stated else pairs
    choices = [(*pair, base) for pair in pairs for base in ((0, 1) if origin is None else [origin])]

    def cells(choice: tuple[str, str, int], count: int) -> list[Cell | None]:
        row, column, shift = *choice[:2], 1 - choice[2]
        return [
            (own[row] + shift, own[column] + shift) if row in own and column in own else None
            for own in numbers[:count]
        ]

    fits = {choice: _fit(nodes, cells(choice, _LOOKED_AT), board) for choice in choices}
    usable = [choice for choice, (walks, _) in fits.items() if walks or stated]
    best = max(usable, key=lambda choice: fits[choice][1], default=None)
    return found if best and any(found := cells(best, len(nodes))) else None


def _fit(
    nodes: Sequence[Node], cells: list[Cell | None], board: Sequence[str]
) -> tuple[bool, float]:
    """Whether the cells make a walk on the board, and a score among those that do."""
    if not (first := next(filter(None, cells), None)):
        return False, 0
    pairs = (
        (cells[node.parent], cell)
        for node, cell in zip(nodes, cells, strict=False)
        if node.parent >= 0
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
