"""The comments by which a solution names its rules and marks its visits."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from judge.analysis import syntax
from judge.analysis.syntax import Source

IFS = ("if_statement", "elif_clause")
_BODIES = ("body", "consequence")
_MARK = re.compile(r"(?://+|/\*+|#+)\s*(prune|剪枝|visit)\s*[:：]\s*(.*?)\s*(?:\*/)?", re.I | re.S)


class Mark(NamedTuple):
    is_visit: bool
    text: str
    line: int
    statement: Node | None  # what it is on, if that is an `if` or a whole statement


def marks_in(source: Source) -> Iterator[Mark]:
    nodes = list(syntax.walk(source.root))
    for comment in (node for node in nodes if node.type in syntax.COMMENTS):
        if match := _MARK.fullmatch(syntax.text_of(comment).strip()):
            is_visit = match[1].lower() == "visit"
            statement = _statement_before(comment, nodes, is_visit)
            yield Mark(is_visit, " ".join(match[2].split()), syntax.line_of(comment), statement)


def _statement_before(comment: Node, nodes: list[Node], is_visit: bool) -> Node | None:
    row = comment.start_point[0]
    earlier = [node for node in nodes if node.start_byte < comment.start_byte]
    statements = [node for node in earlier if _is_statement(node)]
    ending = [node for node in statements if _last_row(node) == row]
    if is_visit:
        simple = (node for node in ending if not any(map(node.child_by_field_name, _BODIES)))
        return [None, *simple][-1]
    for node in reversed([node for node in earlier if node.type in IFS]):
        condition, body = map(node.child_by_field_name, ("condition", "consequence"))
        # With the comment after a lone `return`, the `if` above it is meant.
        lone = body and len(syntax.parts(body) if body.type in syntax.BLOCKS else [body]) == 1
        last = body if lone and body and _leaves_in_a_word(body) else condition
        if last and node.start_point[0] <= row <= _last_row(last):
            return node
    starting = [node for node in statements if node.start_point[0] == row]
    outermost = [node for node in starting if not set(syntax.ancestors(node)) & set(starting)]
    return [None, *(outermost or ending[-1:])][-1]


def _is_statement(node: Node) -> bool:
    named = node.type.endswith(("_statement", "declaration")) or node.type == "for_range_loop"
    return named and node.type not in (*syntax.BLOCKS, "parameter_declaration")


def _last_row(node: Node) -> int:
    """The row where a node's code ends. A Python block takes in the comments after it."""
    while node.children and node.children[-1].type in (*syntax.COMMENTS, *syntax.BLOCKS):
        code = [child for child in node.children if child.type not in syntax.COMMENTS]
        if not code:
            break
        node = code[-1]
    return node.end_point[0]


def _leaves_in_a_word(body: Node) -> bool:
    statement = syntax.parts(body)[0] if body.type in syntax.BLOCKS else body
    return statement.type in ("return_statement", "continue_statement", "break_statement")
