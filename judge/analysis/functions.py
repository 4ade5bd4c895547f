"""A program's functions, which call which, and so where its search is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from judge.analysis import syntax
from judge.analysis.syntax import Call, Source

_DEFINITIONS = ("function_definition", "method_declaration", "constructor_declaration")
_LAMBDAS = ("lambda", "lambda_expression")
_NAMING = {"init_declarator": "declarator", "assignment_expression": "left", "assignment": "left"}
_MAX_WRAPPING = 3  # nodes between a lambda and its name, as in `dfs = cache(lambda n: ...)`


@dataclass(eq=False)
class Function:
    """A function or a lambda. The code of a file that is in none has one too, with no name."""

    name: str
    source: Source
    node: Node
    body: Node
    own_nodes: list[Node] = field(default_factory=list)  # not those of the functions inside it
    callees: set["Function"] = field(default_factory=set)

    @property
    def parameters(self) -> list[Node]:
        node: Node | None = self.node
        while node and not (listed := node.child_by_field_name("parameters")):
            node = node.child_by_field_name("declarator")
        return syntax.parts(listed) if node and listed else []

    @property
    def is_constexpr(self) -> bool:
        return any(child.text in (b"constexpr", b"consteval") for child in self.node.children)


class CallGraph:
    """Matches calls to functions by name, and by the number of arguments among overloads."""

    def __init__(self, sources: list[Source], grammar: str) -> None:
        self.functions = [function for source in sources for function in _functions(source)]
        self._macros = syntax.calls_of_macros(sources, grammar)
        self._overloads = grammar != "python"
        self._by_name: dict[str, list[Function]] = {}
        for function in self.functions:
            self._by_name.setdefault(function.name, []).append(function)
        for function in self.functions:
            for node in function.own_nodes:
                function.callees.update(self.called_at(node, function))
        self.recursive = {f for f in self.functions if f in _reached_from(f.callees)}

    def called_at(self, node: Node, caller: Function) -> list[Function]:
        """The functions that this node of the caller may call, if it is a call."""
        if not (call := syntax.as_call(node)):
            return []
        calls = [call, *self._macros.get(call.name, ())]
        return [function for call in calls for function in self._targets(call, caller)]

    def leading_to(self, ends: set[Function]) -> set[Function]:
        """These functions, and all that call them, at any distance."""
        return {f for f in self.functions if not ends.isdisjoint(_reached_from([f]))}

    def _targets(self, call: Call, caller: Function) -> list[Function]:
        # A C++ lambda recurses through its first parameter: [&](auto self, int n) { self(...); }
        first = caller.parameters[:1] if caller.node.type == "lambda_expression" else []
        if first and b"auto" in (first[0].text or b"") and syntax.name_in(first[0]) == call.name:
            return [caller]
        named = self._by_name.get(call.name, [])
        if call.on_another_object:  # size() { return items.size(); } is no recursion
            named = [function for function in named if function is not caller]
        fitting = [function for function in named if len(function.parameters) == call.arguments]
        return fitting if self._overloads and fitting else named


def _reached_from(functions: Iterable[Function]) -> set[Function]:
    reached, waiting = set(), list(functions)
    while waiting:
        if (function := waiting.pop()) not in reached:
            reached.add(function)
            waiting += function.callees
    return reached


def _functions(source: Source) -> Iterator[Function]:
    outside = Function("", source, source.root, source.root)
    yield outside
    waiting = [(source.root, outside)]
    while waiting:
        node, owner = waiting.pop()
        body = node.child_by_field_name("body")
        if body and (name := _name_of(node, owner)):
            yield (inner := Function(name, source, node, body))
            if name == "lambda":  # whoever makes it is taken to call it
                owner.callees.add(inner)
            owner = inner
        owner.own_nodes.append(node)
        waiting += ((child, owner) for child in reversed(node.children))


def _name_of(node: Node, owner: Function) -> str:
    """The name of the function that a node defines, or "" if it defines none."""
    if node.type in _LAMBDAS:
        for _, parent in zip(range(_MAX_WRAPPING), syntax.ancestors(node), strict=False):
            if parent.type in _NAMING:
                name = syntax.name_in(parent.child_by_field_name(_NAMING[parent.type]))
                body = node.child_by_field_name("body") or node
                uses_it = any(
                    syntax.text_of(inner) in (name, "self") for inner in syntax.walk(body)
                )
                return name if name and (uses_it or parent == node.parent) else "lambda"
        return "lambda"
    # Inside a C function, this is how the grammar reads an unknown macro before a block.
    macro = owner.name and node.parent is not None and node.parent.type == "compound_statement"
    return syntax.name_in(node) if node.type in _DEFINITIONS and not macro else ""
