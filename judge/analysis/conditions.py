"""Finds the conditions that may cut a search short. Only running shows what each really does."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from judge.analysis import syntax
from judge.analysis.comments import IFS

LEAVING = tuple(f"{w}_statement" for w in ("return", "continue", "break", "goto", "throw", "raise"))
_EXITS = ("exit", "_exit", "quit", "longjmp")
_TERNARIES = ("conditional_expression", "ternary_expression")
_LOOPS = ("for_statement", "while_statement")
_TRUTH_VALUES = ("true", "false", "0", "1")
_ASSIGNING = ("assignment_expression", "update_expression", "named_expression")
_CHANGING = (*_ASSIGNING, ">>", "yield")
_PURE_CALLS = ("abs", "fabs", "len", "min", "max", "size", "empty")

Searches = Callable[[Node], bool]  # whether the search goes on somewhere inside a node


class Condition(NamedTuple):
    node: Node
    cuts_when: bool  # the value at which the search goes no further


def in_search(node: Node, searches: Searches, with_loops: bool) -> Iterator[Condition]:
    """The conditions that one node of a search, or of its callers, decides on."""
    if (word := syntax.connective(node)) in ("and", "or"):
        left, right = syntax.parts(node)[0], syntax.parts(node)[-1]
        if searches(right) and not searches(left):
            yield from operands(left, cuts_when=word == "or")
    elif whole := decided_by(node, searches):
        yield from operands(*whole)
    elif with_loops and node.type in _LOOPS and searches(node):
        condition = _condition_of(node)
        # With one operand, it is only the end of the loop.
        if condition and not searches(condition) and syntax.connective(condition) == "and":
            yield from operands(condition, cuts_when=False)


def in_helper(node: Node) -> Iterator[Condition]:
    """The conditions at which a function that a search asks for a yes or a no gives it early."""
    if node.type in IFS and (condition := _condition_of(node)):
        last = _last_statement(node.child_by_field_name("consequence"))
        value = syntax.parts(last) if last and last.type == "return_statement" else []
        if value and syntax.text_of(value[0]).lower() in _TRUTH_VALUES:
            yield from operands(condition, cuts_when=True)


def decided_by(node: Node, searches: Searches, named: bool = False) -> Condition | None:
    """The whole condition of a branch, if one side goes on with the search or leaves it.

    A branch that the user has `named` is a rule in any case.
    """
    if node.type == "if_clause":  # of a comprehension
        guards = node.parent is not None and searches(node.parent) and not searches(node)
        return Condition(syntax.parts(node)[0], False) if guards else None
    if node.type not in (*IFS, *_TERNARIES) or not (condition := _condition_of(node)):
        return None
    taken = node.child_by_field_name("consequence") or syntax.parts(node)[0]
    whole = node.parent if node.type == "elif_clause" and node.parent else node
    otherwise = (part for part in syntax.parts(whole) if part.start_byte >= taken.end_byte)
    elsewhere = any(searches(part) for part in otherwise)
    if searches(condition) and not named:
        return None
    if searches(taken):
        return Condition(condition, False) if named or not elsewhere else None
    return Condition(condition, True) if named or elsewhere or _leaves(taken) else None


def operands(node: Node, cuts_when: bool) -> Iterator[Condition]:
    """Splits a condition into the parts that can each cut the search alone."""
    waiting = [Condition(node, cuts_when)]
    while waiting:
        node, cuts_when = waiting.pop()
        node = syntax.without_parentheses(node)
        word, inner = syntax.connective(node), syntax.parts(node)
        if word == _splitting(cuts_when):
            waiting += [Condition(inner[-1], cuts_when), Condition(inner[0], cuts_when)]
        elif word == "not" and _splits(inner[0], not cuts_when):
            waiting.append(Condition(inner[0], not cuts_when))
        elif "__name__" not in syntax.text_of(node) and not _declares(node):
            yield Condition(node, cuts_when)


def is_pure(node: Node) -> bool:
    """Whether working a condition out surely changes nothing."""
    calls = filter(None, map(syntax.as_call, syntax.walk(node)))
    changes = any(inner.type in _CHANGING for inner in syntax.walk(node))
    return not changes and all(call.name in _PURE_CALLS for call in calls)


def assigns(node: Node) -> bool:
    return any(inner.type in _ASSIGNING for inner in syntax.walk(node))


def _declares(node: Node) -> bool:
    """Java's `o instanceof Cell c` names a variable, which the code after it needs."""
    tests = (inner for inner in syntax.walk(node) if inner.type == "instanceof_expression")
    return any(test.child_by_field_name(f) for test in tests for f in ("name", "pattern"))


def _splitting(cuts_when: bool) -> str:
    return "or" if cuts_when else "and"


def _splits(node: Node, cuts_when: bool) -> bool:
    return syntax.connective(syntax.without_parentheses(node)) == _splitting(cuts_when)


def _condition_of(node: Node) -> Node | None:
    """A branch's or loop's condition, if it is a plain expression that is decided at run time."""
    condition = node.child_by_field_name("condition")
    if not condition and node.type in _TERNARIES:  # Python's has it in the middle
        condition = syntax.parts(node)[1]
    if not condition or any(child.type == "constexpr" for child in node.children):
        return None
    condition = syntax.without_parentheses(condition)
    return None if condition.type == "declaration" else condition


def _last_statement(node: Node | None) -> Node | None:
    while node and node.type in syntax.BLOCKS:
        node = [None, *syntax.parts(node)][-1]
    return node


def _leaves(body: Node) -> bool:
    if not (last := _last_statement(body)):
        return False
    call = last.type == "expression_statement" and next(
        map(syntax.as_call, syntax.parts(last)), None
    )
    return last.type in LEAVING or bool(call and call.name in _EXITS)
