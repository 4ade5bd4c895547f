"""Searches that tell the hdu1010 recipes what a case probes and what it costs."""

from typing import NamedTuple

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))

Order = tuple[tuple[int, int], ...]


class Case(NamedTuple):
    grid: tuple[str, ...]
    seconds: int

    @property
    def distance(self) -> int:
        cells, cols = "".join(self.grid), len(self.grid[0])
        (row, col), (door_row, door_col) = (divmod(cells.index(mark), cols) for mark in "SD")
        return abs(row - door_row) + abs(col - door_col)

    def __str__(self) -> str:
        header = f"{len(self.grid)} {len(self.grid[0])} {self.seconds}"
        return "\n".join([header, *self.grid, ""])


def as_graph(grid: tuple[str, ...], order: Order = DIRECTIONS) -> tuple[str, list[list[int]]]:
    """The cells row by row, and for each the numbers of the cells one step away."""
    rows, cols = len(grid), len(grid[0])
    neighbours = [
        [
            (row + down) * cols + col + right
            for down, right in order
            if 0 <= row + down < rows
            and 0 <= col + right < cols
            and grid[row + down][col + right] != "X"
        ]
        for row in range(rows)
        for col in range(cols)
    ]
    return "".join(grid), neighbours


def walk_lengths(grid: tuple[str, ...], reusable: str = "") -> set[int]:
    """Every T with the answer YES, if the cells marked `reusable` could be entered again."""
    cells, neighbours = as_graph(grid)
    lengths = set()
    layer = {(cells.index("S"), 0)}
    for length in range(1, len(cells) + 2):
        layer = {
            (other, used if cells[cell] in reusable else used | 1 << cell)
            for cell, used in layer
            if cells[cell] != "D" or "D" in reusable
            for other in neighbours[cell]
            if not used >> other & 1
        }
        if any(cells[cell] == "D" for cell, _ in layer):
            lengths.add(length)
    return lengths


class TooCostly(Exception):
    """The search went over its budget of nodes."""


def count_nodes(case: Case, budget: int, order: Order = DIRECTIONS, prune: bool = False) -> int:
    """The nodes that backtracking visits; with `prune`, using the distance rule."""
    cells, neighbours = as_graph(case.grid, order)
    door = cells.index("D")
    cols = len(case.grid[0])
    away = [
        abs(at // cols - door // cols) + abs(at % cols - door % cols) for at in range(len(cells))
    ]
    nodes = 0

    def search(cell: int, used: int, left: int) -> bool:
        nonlocal nodes
        nodes += 1
        if nodes > budget:
            raise TooCostly
        if cell == door or left == 0:
            return cell == door and left == 0
        if prune and away[cell] > left:
            return False
        used |= 1 << cell
        for other in neighbours[cell]:
            if not used >> other & 1 and search(other, used, left - 1):
                return True
        return False

    search(cells.index("S"), 0, case.seconds)
    return nodes
