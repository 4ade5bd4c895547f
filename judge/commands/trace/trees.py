"""Gives steps their parents, and merges two searches into one tree. Pure functions."""

from collections.abc import Iterator, Sequence

from judge.analysis.tracing import Point, Step
from judge.commands.trace.cells import numbers_of
from judge.commands.trace.results import Cell, Node

_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def as_nodes(steps: Sequence[Step], points: Sequence[Point]) -> tuple[list[Node], bool]:
    """Also says whether the search spreads, as a breadth-first one does."""
    nodes, path = [], [-1]
    for position, step in enumerate(steps):
        del path[step.depth + 1 :]
        nodes.append(
            Node(step.point, path[-1], step.depth, step.values, None, step.result, step.ended_by)
        )
        path.append(position)
    if not nodes or not points[nodes[0].point].is_visit:
        return nodes, False
    # Visits have no call stack, so each is taken to come from a neighbouring cell.
    pairs = [tuple(numbers_of(node, points[node.point]).values())[:2] for node in nodes]
    cells = [(pair[0], pair[1]) for pair in pairs if len(pair) == 2]
    if len(cells) < len(nodes):
        return nodes, False
    deep = _depth_first(cells)
    for position, parent in enumerate(deep or _breadth_first(cells)):
        depth = nodes[parent].depth + 1 if parent >= 0 else 0
        nodes[position] = nodes[position]._replace(parent=parent, depth=depth)
    return nodes, not deep


def _neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in _SIDES]


def _depth_first(cells: list[Cell]) -> list[int] | None:
    """The parents, if each cell is beside one on the path so far."""
    parents, path = [-1], [0]
    for position in range(1, len(cells)):
        around = _neighbours(cells[position])
        while path and cells[path[-1]] not in around:
            path.pop()
        if not path:
            return None
        parents.append(path[-1])
        path.append(position)
    return parents


def _breadth_first(cells: list[Cell]) -> Iterator[int]:
    first: dict[Cell, int] = {}
    for position, cell in enumerate(cells):
        yield min((first[other] for other in _neighbours(cell) if other in first), default=-1)
        first.setdefault(cell, position)


def merged(with_rule: Sequence[Node], without: Sequence[Node], complete: bool) -> list[Node]:
    """The search without a rule, with the nodes marked that the search with it never enters.

    Two nodes are the same if their parents are, and their values. Unless the search with the rule
    is `complete`, nothing is known of what comes after its last node.
    """
    unmatched: dict[tuple[object, ...], list[int]] = {}
    for position, node in reversed(list(enumerate(with_rule))):
        unmatched.setdefault((node.parent, node.point, *node.values), []).append(position)
    twins: dict[int, int] = {-1: -1}
    for position, node in enumerate(without):
        if same := unmatched.get((twins.get(node.parent), node.point, *node.values)):
            twins[position] = same.pop()
    known = len(without) if complete else max(twins)
    return [n._replace(spared=at not in twins and at < known) for at, n in enumerate(without)]
