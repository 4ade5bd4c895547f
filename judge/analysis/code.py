"""Answers what a diagnosis asks of a source: what is on a line, and what encloses it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from judge.analysis import conditions, syntax
from judge.analysis.functions import CallGraph, Function
from judge.model.program import Program

_STRINGS = ("string", "string_literal", "raw_string_literal", "char_literal", "character_literal")
_CONDITIONAL = ("preproc_if", "preproc_ifdef", "preproc_else", "preproc_elif")
_MOVING_DATA = (
    *("input", "readline", "print", "write", "flush", "split", "strip", "rstrip", "map"),
    *("int", "float", "str", "list", "tuple", "append", "range"),
)
_WAYS_OUT = ("break", "return", "goto", "throw", "raise", "yield", "exit", "quit", "try")
_ASSIGNING = {
    **dict.fromkeys(("assignment", "augmented_assignment", "assignment_expression"), "left"),
    "update_expression": "argument",
    "named_expression": "name",
    "for_statement": "left",
}


class Place(NamedTuple):
    file: str
    line: int


class Token(NamedTuple):
    text: str
    place: Place
    node: Node


class Code:
    """A program in Python, C, C++ or Java."""

    def __init__(self, program: Program, grammar: str) -> None:
        self._sources, self._grammar = syntax.parse(program, grammar), grammar
        self._graph = CallGraph(self._sources, grammar)

    @cached_property
    def words(self) -> list[Token]:
        """The names and keywords, also inside macros, but not in comments or strings."""
        return [
            Token(word, Place(file, syntax.line_of(node)), node)
            for file, node in self._nodes()
            if not node.child_count and node.type not in (*syntax.COMMENTS, "string_content")
            for word in re.findall(r"\w+", syntax.text_of(node))
            if not node.parent or node.parent.type not in _STRINGS or node.type == "identifier"
        ]

    @cached_property
    def strings(self) -> list[Token]:
        """The texts of the string literals, as they are written."""
        return [
            Token(syntax.text_of(node), Place(file, syntax.line_of(node)), node)
            for file, node in self._nodes()
            if node.type in ("string_content", "string_fragment")
        ]

    def first(self, *names: str) -> Place | None:
        return next((word.place for word in self.words if word.text in names), None)

    def words_on(self, place: Place) -> set[str]:
        return {word.text for word in self.words if word.place == place}

    def words_in_use(self) -> set[str]:
        """The words outside the functions that nothing names, and that so never run."""
        uses = Counter(word.text for word in self.words)
        starts = ("", "lambda", "run", *(() if self._grammar == "python" else ("main",)))
        unused = [
            function.node
            for function in self._graph.functions
            if uses[function.name] == 1 and function.name not in starts
            if not function.name.startswith("__") and not self._is_decorated(function)
        ]
        inside = {node for function in unused for node in syntax.walk(function)}
        return {word.text for word in self.words if word.node not in inside}

    def texts_in_quotes_or_comments(self, place: Place) -> list[str]:
        """The pieces of a line that are not code."""
        kinds = (*syntax.COMMENTS, *_STRINGS)
        nodes = (node for file, node in self._nodes() if file == place.file and node.type in kinds)
        whole = (node for node in nodes if _holds(node, place.line) and not node.has_error)
        return [piece for node in whole for piece in syntax.text_of(node).split("\n")]

    def only_moves_data(self, place: Place) -> bool:
        """Whether a line calls nothing but reading, printing and conversions, and has no loop."""
        nodes = [n for file, n in self._nodes() if Place(file, syntax.line_of(n)) == place]
        calls = filter(None, map(syntax.as_call, nodes))
        computes = any(node.type in ("**", "for_in_clause") for node in nodes)
        return not computes and all(call.name in _MOVING_DATA for call in calls)

    def is_compiled(self, token: Token) -> bool:
        """Whether a token is in no `#if` that a judge may turn off."""
        blocks = (outer for outer in syntax.ancestors(token.node) if outer.type in _CONDITIONAL)
        return all(syntax.text_of(o).split()[:2] == ["#ifdef", "ONLINE_JUDGE"] for o in blocks)

    def unconditional_calls(self, name: str) -> Iterator[Token]:
        for file, node in self._nodes():
            if (call := syntax.as_call(node)) and call.name == name:
                token = Token(syntax.text_of(node), Place(file, syntax.line_of(node)), node)
                in_an_if = any(outer.type == "if_statement" for outer in syntax.ancestors(node))
                if self.is_compiled(token) and not in_an_if:
                    yield token

    def function_at(self, place: Place) -> str | None:
        function = self._function_at(place)
        return function.name if function else None

    def local_arrays(self) -> list[Place]:
        """The lines that declare an array inside a function, unless some function recurses."""
        return [
            Place(function.source.name, syntax.line_of(node))
            for function in self._graph.functions
            for node in function.own_nodes
            if function.name and node.type == "array_declarator" and not self._graph.recursive
        ]

    def recurses_at(self, place: Place) -> bool:
        return self._function_at(place) in self._graph.recursive

    def loop_around(self, places: list[Place]) -> tuple[Place, bool] | None:
        """The innermost loop that holds all these lines, and whether nothing in it can end it."""
        loops = [
            (Place(file, syntax.line_of(node)), node)
            for file, node in self._nodes()
            if node.type in syntax.LOOPS
            and all(p.file == file and _holds(node, p.line) for p in places)
        ]
        return (loops[-1][0], _cannot_end(loops[-1][1])) if loops else None

    def _function_at(self, place: Place) -> Function | None:
        named = (f for f in self._graph.functions if f.name not in ("", "lambda"))
        around = [f for f in named if f.source.name == place.file and _holds(f.node, place.line)]
        return around[-1] if around else None

    def _is_decorated(self, function: Function) -> bool:
        return (
            function.node.parent is not None and function.node.parent.type == "decorated_definition"
        )

    def _nodes(self) -> Iterator[tuple[str, Node]]:
        return (
            (source.name, node) for source in self._sources for node in syntax.walk(source.root)
        )


def _holds(node: Node, line: int) -> bool:
    return node.start_point[0] < line <= node.end_point[0] + 1


def _cannot_end(loop: Node) -> bool:
    """Whether a loop has no way out, calls nothing, and never sets what its condition reads."""
    condition, nodes = loop.child_by_field_name("condition"), list(syntax.walk(loop))
    if not condition or not conditions.is_pure(condition):
        return False
    calls = filter(None, map(syntax.as_call, nodes))
    if any(call.name not in ("print", "printf", "puts") for call in calls):
        return False
    if any(
        syntax.text_of(node) in (*_WAYS_OUT, ">>", "&", "del")
        for node in nodes
        if not node.child_count
    ):
        return False
    start = loop.child_by_field_name("initializer") or loop.child_by_field_name("init")
    once = set(syntax.walk(start)) if start else set()
    targets = (
        node.child_by_field_name(_ASSIGNING[node.type]) or node
        for node in nodes
        if node.type in _ASSIGNING and node not in once
    )
    return _names([condition]).isdisjoint(_names(targets))


def _names(roots: Iterable[Node]) -> set[str]:
    nodes = (node for root in roots for node in syntax.walk(root))
    return {syntax.text_of(node) for node in nodes if node.type == "identifier"}
