"""Makes changed copies of a solution: with rules switched off, or with counters and switches.

Code is only ever put round what is there, so a copy still reads like the original.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from judge.analysis.outline import Outline, Rule, Site, Span
from judge.engine.header import STARTS_WITH_STDCXX
from judge.model.program import Program

RUNTIMES = Path(__file__).with_name("runtime")
_JAVA_RUNTIME = "judgeruntime/Counts.java"


# In a template, @ is the original code, and # the number of its counter.
def _switched_off(no: str, yes: str, both: str, either: str, statement: str) -> dict[str, str]:
    return {
        "leaves": f"({no} {both} (@))",
        "guards": f"({yes} {either} (@))",
        "assigns and leaves": f"((@) {both} {no})",
        "assigns and guards": f"((@) {either} {yes})",
        "statement": statement,
    }


_OFF = {
    "c": _switched_off("0", "1", "&&", "||", "{ if (0) { @ } }"),
    "cpp": _switched_off("false", "true", "&&", "||", "{ if (false) { @ } }"),
    "python": _switched_off("False", "True", "and", "or", "if False: @"),
}
_OFF["java"] = _OFF["cpp"]


def _with_braces(prefix: str) -> dict[str, str]:
    on, fired, call = (f"{prefix}{name}(#)" for name in ("on", "fired", "call"))
    return {
        "leaves": f"({on} && (@) && {fired})",
        "guards": f"(!{on} || (@) || !{fired})",
        "assigns and leaves": f"((@) && {on} && {fired})",
        "assigns and guards": f"((@) || !{on} || !{fired})",
        "statement": f"{{ if ({on} && {fired}) {{ @ }} }}",
        "before": f" {call}; @",
        "constexpr": f" if (!__builtin_is_constant_evaluated()) {call}; @",
        "after": f"@ {call};",
        "after alone": f"{{ @ {call}; }}",
    }


_COUNTED = {
    "c": _with_braces("judge_"),
    "cpp": _with_braces("judge_"),
    "java": _with_braces("judgeruntime.Counts."),
    "python": {
        "leaves": "(_judge_counts[#] and _judge_leaves(#, (@)))",
        "guards": "(not _judge_counts[#] or _judge_guards(#, (@)))",
        "assigns and leaves": "((@) and _judge_counts[#] and _judge_leaves(#, True))",
        "assigns and guards": "((@) or not _judge_counts[#] or _judge_guards(#, False))",
        "statement": "if _judge_counts[#] and _judge_leaves(#, True): @",
        "before": "_judge_call(#); @",
        "after": "@; _judge_call(#)",
        "lambda": "(_judge_call(#) or (@))",
    },
}

Wrapping = tuple[Span, str]


def without(outline: Outline, off: Iterable[int]) -> Program:
    """The program with these rules switched off, and nothing else changed."""
    rules = (outline.rules[number] for number in off)
    return _wrapped(outline, [(rule.span, _OFF[outline.grammar][_form(rule)]) for rule in rules])


def _form(rule: Rule) -> str:
    return f"assigns and {rule.form}" if rule.assigns else rule.form


def with_counters(
    outline: Outline, sites: Sequence[Site], with_rules: bool, tracing: Sequence[Wrapping] = ()
) -> Program:
    """The program with a counter at each site and, if wanted, a switch and a counter for each rule.

    They lie in a file of 64-bit numbers: the calls left, each site's count, and then for each
    rule whether it is on and how often it fired. `tracing` goes inside the counters.
    """
    templates, first_rule = _COUNTED[outline.grammar], 1 + len(sites)
    places: list[tuple[Span, str, int]] = [(s.span, s.form, n) for n, s in enumerate(sites, 1)]
    for number, rule in enumerate(outline.rules if with_rules else ()):
        places.append((rule.span, _form(rule), first_rule + 2 * number))
    wrappings = [(span, templates[form].replace("#", str(slot))) for span, form, slot in places]
    program = _wrapped(outline, [*wrappings, *tracing])
    if outline.grammar == "python":  # its runtime is a driver
        return program
    if outline.grammar == "java":
        return with_source(program, _JAVA_RUNTIME, "Counts.java")
    changed = {span.file for span, _ in wrappings}
    runtimes = ("counts", "trace") if tracing else ("counts",)
    header = b"".join((RUNTIMES / f"{name}.h").read_bytes() for name in runtimes)
    files = {n: _with_header(t, header) if n in changed else t for n, t in program.files.items()}
    program = program._replace(files=files)
    for name in runtimes:
        program = with_source(program, f"judge-{name}.c", f"{name}.c")
    return program


def original_line(copy: bytes, line: int) -> int:
    """The line that a line of a Python copy came from. A counter's own line is its function's."""
    added = re.compile(rb"\s*_judge_call\(\d+\)")
    return line - sum(bool(added.fullmatch(text)) for text in copy.split(b"\n")[:line])


def with_source(program: Program, name: str, runtime: str) -> Program:
    """The program with one of our runtimes as one more source."""
    files = {**program.files, name: (RUNTIMES / runtime).read_bytes()}
    return program._replace(files=files, sources=(*program.sources, name))


def _with_header(text: bytes, header: bytes) -> bytes:
    """Declares the counters. That comes after bits/stdc++.h, so that its precompiled copy fits."""
    start = match.end() if (match := STARTS_WITH_STDCXX.match(text)) else 0
    line = b"#line %d\n" % (1 + text.count(b"\n", 0, start))
    return text[:start] + b"\n" + header + line + text[start:]


def _wrapped(outline: Outline, wrappings: Collection[Wrapping]) -> Program:
    files = {}
    for name, text in outline.texts.items():
        insertions = []
        for order, (span, template) in enumerate(p for p in wrappings if p[0].file == name):
            before, _, after = template.encode().partition(b"@")
            if outline.grammar == "python":
                before, deeper = _on_its_own_line(text, span, before)
                insertions += [(place, 0, 0, 0, b" ") for place in deeper]
            # At one place: what ends, the innermost first, and then what starts, the outermost.
            length = span.end - span.start
            insertions += [
                (span.start, 2, -length or -len(text), order, before),
                (span.end, 1, length, -order, after),
            ]
        pieces, done = [], 0
        for place, *_, code in sorted(insertions):
            pieces += [text[done:place], code]
            done = place
        files[name] = b"".join([*pieces, text[done:]])
    return outline.program._replace(files=files, runs_in_place=False, versions={})


def _on_its_own_line(text: bytes, span: Span, before: bytes) -> tuple[bytes, list[int]]:
    """Fits a statement to Python's layout. Also gives the places of the lines to indent."""
    indent = text[text.rfind(b"\n", 0, span.start) + 1 : span.start]
    if indent.strip() or not before.endswith((b"; ", b": ")):
        return before, []
    if before.endswith(b"; "):
        return before[:-2] + b"\n" + indent, []
    places = range(span.start, span.end)
    deeper = [place + 1 + len(indent) for place in places if text.startswith(b"\n" + indent, place)]
    return before[:-1] + b"\n" + indent + b" ", deeper
