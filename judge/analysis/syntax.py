"""Parses sources with tree-sitter, and answers the same questions of each language's tree."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import takewhile
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from judge.languages.c_flags import is_cpp
from judge.languages.sources import plain_utf8
from judge.model.program import Program

BLOCKS = ("compound_statement", "block", "constructor_body", "module")
COMMENTS = ("comment", "line_comment", "block_comment")
LOOPS = ("while_statement", "for_statement", "do_statement", "for_range_loop")
_FUNCTIONS = ("function_definition", "lambda", "lambda_expression")
_CALLS = ("call", "call_expression", "method_invocation")
_NAMES = ("identifier", "field_identifier", "operator_name", "destructor_name")
_NAME_FIELDS = ("name", "field", "attribute", "declarator", "function")
_RECEIVERS = ("object", "argument")
_OPERATORS = {"&&": "and", "and": "and", "||": "or", "or": "or"}


class Source(NamedTuple):
    """One parsed file. Places in the tree are places in `text`."""

    name: str
    text: bytes
    root: Node


class Call(NamedTuple):
    node: Node
    name: str
    arguments: int
    on_another_object: bool


def grammar_of(program: Program) -> str | None:
    """The grammar that reads a program: python, c, cpp or java, if any does."""
    language = program.language
    if language.family == "c":
        return "cpp" if is_cpp(program) else "c"
    if language.family == "python":
        return "python"
    return "java" if program.main.endswith(".java") else None


@cache
def _language(grammar: str) -> Language:
    return Language(import_module(f"tree_sitter_{grammar}").language())


def parse(program: Program, grammar: str) -> list[Source]:
    """Parses each file of a program, the main one first."""
    parser = Parser(_language(grammar))
    names = sorted(program.files, key=lambda name: (name != program.main, name))
    texts = {name: plain_utf8(program.files[name]) for name in names}
    sources = [Source(name, text, parser.parse(text).root_node) for name, text in texts.items()]
    macros = {name: body for source in sources for name, body in _macros(source.root)}
    loops = {name for name, body in macros.items() if _first_word(parser, body) in ("for", "while")}
    if not loops:
        return sources
    return [s._replace(root=parser.parse(_blanked(s, loops)).root_node) for s in sources]


def calls_of_macros(sources: list[Source], grammar: str) -> dict[str, list[Call]]:
    """The calls that each macro stands for."""
    parser, found = Parser(_language(grammar)), {}
    for name, body in (macro for source in sources for macro in _macros(source.root)):
        root = parser.parse(b"void f() {" + body + b";}").root_node
        found[name] = list(filter(None, map(as_call, walk(root))))
    return found


def _macros(root: Node) -> Iterator[tuple[str, bytes]]:
    for node in walk(root):
        if node.type in ("preproc_def", "preproc_function_def"):
            name, body = node.child_by_field_name("name"), node.child_by_field_name("value")
            if name and body:
                yield text_of(name), body.text or b""


def _first_word(parser: Parser, code: bytes) -> str:
    leaves = (node for node in walk(parser.parse(code).root_node) if not node.child_count)
    return next(map(text_of, leaves), "")


def _blanked(source: Source, loops: set[str]) -> bytes:
    """The text with spaces for each use of a macro such as FOR(i, n), which no grammar expects."""
    text, start, depth = bytearray(source.text), None, 0
    for leaf in (node for node in walk(source.root) if not node.child_count and node.text):
        if start is not None and (depth or leaf.type == "("):
            depth += {"(": 1, ")": -1}.get(leaf.type, 0)
            if not depth:
                used = source.text[start : leaf.end_byte]
                text[start : leaf.end_byte] = bytes(b if b == ord("\n") else ord(" ") for b in used)
                start = None
        else:
            defined = leaf.parent is not None and leaf.parent.type.startswith("preproc")
            start = leaf.start_byte if text_of(leaf) in loops and not defined else None
    return bytes(text)


def walk(root: Node) -> Iterator[Node]:
    """Gives a node and all below it, in source order."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def ancestors(node: Node) -> Iterator[Node]:
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def loops_around(node: Node) -> int:
    inside = takewhile(lambda outer: outer.type not in _FUNCTIONS, ancestors(node))
    return sum(outer.type in LOOPS for outer in inside)


def parts(node: Node) -> list[Node]:
    """A node's children, without punctuation and comments."""
    return [child for child in node.named_children if child.type not in COMMENTS]


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def _field(node: Node, names: tuple[str, ...]) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def name_in(node: Node | None) -> str:
    """The last name in a declarator or in what is called, as `f` in `Class::f` or `self.f`."""
    while node and node.type not in _NAMES:
        wrapped = node.type in ("reference_declarator", "parenthesized_declarator")
        node = parts(node)[-1] if wrapped and parts(node) else _field(node, _NAME_FIELDS)
    return text_of(node) if node else ""


def as_call(node: Node) -> Call | None:
    if node.type not in _CALLS or not (name := name_in(node)):
        return None
    arguments = node.child_by_field_name("arguments")
    receiver = _field(node.child_by_field_name("function") or node, _RECEIVERS)
    another = receiver is not None and text_of(receiver) not in ("self", "this", "cls")
    return Call(node, name, len(parts(arguments)) if arguments else 0, another)


def without_parentheses(node: Node) -> Node:
    while node.type in ("parenthesized_expression", "condition_clause") and parts(node):
        node = parts(node)[-1]
    return node


def connective(node: Node) -> str | None:
    """Whether a node is an `and`, an `or` or a `not`, however its language spells that."""
    operator = node.child_by_field_name("operator")
    if node.type in ("binary_expression", "boolean_operator") and operator:
        return _OPERATORS.get(operator.type)
    negates = node.type == "unary_expression" and operator and operator.type in ("!", "not")
    return "not" if negates or node.type == "not_operator" else None
