"""A recorded search, as the reports show it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from judge.analysis.tracing import Point
from judge.model.verdict import Verdict

Cell = tuple[int, int]  # the row and the column, from 1


class Node(NamedTuple):
    """One step of the search."""

    point: int
    parent: int  # its position, or -1
    depth: int
    values: list[str]
    cell: Cell | None = None
    result: str = ""
    rule: int | None = None  # after which it went no further
    spared: bool = False  # the search with all its rules never gets here


class TracedRule(NamedTuple):
    file: str
    line: int
    text: str
    cuts: bool  # otherwise the answer needs it, as it does the test for the goal


@dataclass(frozen=True)
class Trace:
    title: str
    verdict: Verdict  # of the solution itself on this input
    detail: str
    nodes: list[Node] = field(default_factory=list)
    total: int = 0  # also those beyond the ones recorded
    lower_bound: bool = False  # it was stopped before the end
    truncated: bool = False
    points: list[Point] = field(default_factory=list)
    rules: list[TracedRule] = field(default_factory=list)
    board: list[str] = field(default_factory=list)  # empty unless the nodes have cells
    sources: dict[str, str] = field(default_factory=dict)
    without: str = ""  # the rule that was switched off
    total_with_rule: int | None = None
    spreads: bool = False  # a breadth-first search
    notes: tuple[str, ...] = ()

    @cached_property
    def sizes(self) -> list[int]:
        """The number of nodes in each subtree."""
        sizes = [1] * len(self.nodes)
        for position in reversed(range(len(sizes))):
            if (parent := self.nodes[position].parent) >= 0:
                sizes[parent] += sizes[position]
        return sizes

    @cached_property
    def first_visits(self) -> dict[Cell, int]:
        return {node.cell: at for at, node in reversed(list(enumerate(self.nodes))) if node.cell}

    @cached_property
    def cuts(self) -> Counter[TracedRule]:
        return Counter(filter(None, map(self.cut_at, self.nodes)))

    def cut_at(self, node: Node) -> TracedRule | None:
        return (
            self.rules[node.rule] if node.rule is not None and self.rules[node.rule].cuts else None
        )

    def path_to(self, position: int) -> list[int]:
        path = []
        while position >= 0:
            path.append(position)
            position = self.nodes[position].parent
        return path[::-1]

    def call_text(self, node: Node) -> str:
        point = self.points[node.point]
        pairs = [pair for pair in zip(point.values, node.values, strict=False) if pair[1]]
        values = (value if point.is_visit else f"{name}={value}" for name, value in pairs)
        return f"{point.name}({', '.join(values)})"
