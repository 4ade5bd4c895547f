"""What a solution's source says of its search: the places to count, and the rules to try."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from tree_sitter import Node

from judge.analysis import conditions, syntax
from judge.analysis.comments import IFS, Mark, marks_in
from judge.analysis.conditions import Condition
from judge.analysis.functions import CallGraph, Function
from judge.analysis.syntax import Source
from judge.model.program import Program

# "leaves" cuts the search when it is true, and "guards" when it is false.
RuleForm = Literal["leaves", "guards", "statement"]
SiteForm = Literal["before", "after", "after alone", "lambda", "constexpr"]


class Span(NamedTuple):
    file: str
    start: int  # bytes
    end: int


class Site(NamedTuple):
    """A place that is counted: the start of a function, or a visit."""

    name: str
    span: Span
    form: SiteForm
    is_node: bool
    origin: Function | Mark


class Rule(NamedTuple):
    """A condition or a statement that can be switched off."""

    span: Span
    line: int
    text: str
    form: RuleForm
    pure: bool  # so where it never fires, the program does the same without it
    name: str | None = None
    assigns: bool = False  # so it is worked out even when it is off
    loops: int = 0  # round it, in its function


class Outline(NamedTuple):
    program: Program
    grammar: str
    texts: dict[str, bytes]  # what the spans refer to, by file
    sites: list[Site]
    rules: list[Rule]  # in source order
    notes: list[str]

    @property
    def has_search(self) -> bool:
        return any(site.is_node for site in self.sites)


def read_outline(program: Program) -> Outline | None:
    """Reads a program. Gives None unless it is in Python, C, C++ or Java."""
    if not (grammar := syntax.grammar_of(program)):
        return None
    sources = syntax.parse(program, grammar)
    graph = CallGraph(sources, grammar)
    marks, notes = [], [note for source in sources for note in _untyped_functions(source)]
    for source, mark in [(s, m) for s in sources for m in marks_in(s)]:
        if _is_usable(mark, source, grammar):
            marks.append((source, mark))
        else:
            what = (
                "a statement that doesn't jump"
                if mark.is_visit
                else "an `if`, or a statement that declares nothing"
            )
            place = f"{source.name}:{mark.line}"
            notes.append(f"The comment at {place} is not used. It must end the line of {what}.")
    visits = [(source, mark) for source, mark in marks if mark.is_visit]
    sites = [
        site
        for function in graph.functions
        if (site := _entry(function, grammar, not visits and function in graph.recursive))
    ]
    sites += [_visit(source, mark) for source, mark in visits]
    search = _Search(graph, {mark.statement for _, mark in visits if mark.statement})
    named = [rule for s, mark in marks if not mark.is_visit and (rule := search.named(s, mark))]
    found = [rule for rule in search.rules() if not any(_covers(own, rule) for own in named)]
    order = {source.name: number for number, source in enumerate(sources)}
    rules = sorted(
        {rule.span: rule for rule in (*found, *named)}.values(),
        key=lambda rule: (order[rule.span.file], rule.span.start),
    )
    return Outline(program, grammar, {s.name: s.text for s in sources}, sites, rules, notes)


def _untyped_functions(source: Source) -> Iterator[str]:
    """Old C leaves out `int`, and the grammar then sees a block outside any function."""
    for block in (node for node in source.root.children if node.type == "compound_statement"):
        if block.prev_sibling and not syntax.text_of(block.prev_sibling).startswith("main"):
            place = f"{source.name}:{syntax.line_of(block)}"
            yield f"The function at {place} is not read. Give it a return type, such as `int`."


def _span(source: Source, node: Node) -> Span:
    return Span(source.name, node.start_byte, node.end_byte)


def _code(source: Source, node: Node) -> str:
    """A node's text on one line, without comments."""
    text = bytearray(source.text[node.start_byte : node.end_byte])
    for comment in reversed([n for n in syntax.walk(node) if n.type in syntax.COMMENTS]):
        del text[comment.start_byte - node.start_byte : comment.end_byte - node.start_byte]
    return " ".join(text.replace(b"\\\n", b"").decode(errors="replace").split())


def _covers(named: Rule, rule: Rule) -> bool:
    ours, theirs = named.span, rule.span
    return ours.file == theirs.file and ours.start <= theirs.start and theirs.end <= ours.end


def _is_usable(mark: Mark, source: Source, grammar: str) -> bool:
    if not (statement := mark.statement):
        return False
    if mark.is_visit:
        return statement.type not in conditions.LEAVING
    if statement.type in IFS:
        return True
    if grammar != "python":
        return not statement.type.endswith("declaration")
    indent = source.text[statement.start_byte - statement.start_point[1] : statement.start_byte]
    return not indent.strip()


def _entry(function: Function, grammar: str, is_node: bool) -> Site | None:
    source, body = function.source, function.body
    if not function.name or (grammar == "java" and body.type not in syntax.BLOCKS):
        return None
    if function.node.type == "lambda":
        return Site(function.name, _span(source, body), "lambda", is_node, function)
    if body.type not in syntax.BLOCKS or not (statements := syntax.parts(body) or body.children):
        return None
    first = statements[0]
    # A docstring and a call of super() have to stay first.
    docstring = grammar == "python" and [part.type for part in syntax.parts(first)] == ["string"]
    if docstring or first.type == "explicit_constructor_invocation":
        return Site(function.name, _span(source, first), "after", is_node, function)
    start = first.start_byte if grammar == "python" else body.start_byte + 1
    form: SiteForm = "constexpr" if function.is_constexpr else "before"
    return Site(function.name, Span(source.name, start, start), form, is_node, function)


def _visit(source: Source, mark: Mark) -> Site:
    statement = mark.statement
    assert statement
    in_a_block = statement.parent is not None and statement.parent.type in syntax.BLOCKS
    return Site(
        "visit", _span(source, statement), "after" if in_a_block else "after alone", True, mark
    )


class _Search:
    """The functions that recurse or visit, and those that lead to them."""

    def __init__(self, graph: CallGraph, visits: set[Node]) -> None:
        self._graph = graph
        visiting = {f for f in graph.functions if not visits.isdisjoint(f.own_nodes)}
        self._core = graph.recursive | visiting
        self._leading = graph.leading_to(self._core)
        # Where the search goes on, by file.
        self._steps: dict[str, list[Node]] = {}
        for function in self._leading:
            self._steps.setdefault(function.source.name, []).extend(
                node
                for node in function.own_nodes
                if node in visits or not self._leading.isdisjoint(graph.called_at(node, function))
            )

    def rules(self) -> Iterator[Rule]:
        helpers = set()
        for function in (f for f in self._leading if not f.is_constexpr):
            searches, in_core = partial(self._searches, function.source), function in self._core
            steps = filter(function.own_nodes.__contains__, self._steps[function.source.name])
            last = max((step.start_byte for step in steps), default=0)
            for node in function.own_nodes:
                # In a caller, what comes after the search can't cut it.
                if in_core or node.start_byte <= last:
                    for condition in conditions.in_search(node, searches, with_loops=in_core):
                        yield from self._as_rule(function.source, condition)
                        for inner in syntax.walk(condition.node):
                            helpers.update(self._graph.called_at(inner, function))
        for helper in (f for f in helpers - self._leading if not f.is_constexpr):
            for condition in (c for node in helper.own_nodes for c in conditions.in_helper(node)):
                yield from self._as_rule(helper.source, condition)

    def named(self, source: Source, mark: Mark) -> Rule | None:
        assert mark.statement
        statement, name = mark.statement, mark.text or None
        searches = partial(self._searches, source)
        if statement.type not in IFS:
            text, line = _code(source, statement), syntax.line_of(statement)
            return Rule(_span(source, statement), line, text, "statement", False, name)
        whole = conditions.decided_by(statement, searches, named=True)
        rules = self._as_rule(source, whole) if whole else ()
        return next((rule._replace(name=name) for rule in rules), None)

    def _searches(self, source: Source, node: Node) -> bool:
        steps = self._steps.get(source.name, ())
        return any(node.start_byte <= step.start_byte < node.end_byte for step in steps)

    def _as_rule(self, source: Source, condition: Condition) -> Iterator[Rule]:
        node, cuts_when = condition
        if not node.has_error:
            form: RuleForm = "leaves" if cuts_when else "guards"
            text, pure = _code(source, node), conditions.is_pure(node)
            span, line = _span(source, node), syntax.line_of(node)
            assigns, loops = conditions.assigns(node), syntax.loops_around(node)
            yield Rule(span, line, text, form, pure, assigns=assigns, loops=loops)
