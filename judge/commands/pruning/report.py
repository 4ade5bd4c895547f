"""Shows a study of rules: in the terminal, as Markdown, as JSON, as a page and as an image."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console

from judge.commands.pruning import figures
from judge.commands.pruning.conclusion import listed
from judge.commands.pruning.results import Counterexample, PruningResult, RuleResult, Variant
from judge.model.verdict import Verdict
from judge.ui import terminal
from judge.ui.documents import Document, limits_fields, milliseconds, score_fields
from judge.ui.failure import print_case
from judge.ui.files import Written, write_plot
from judge.ui.page import write_page
from judge.ui.submission import print_compile_error
from judge.ui.tables import as_markdown, code_block, escape_markdown, print_table
from judge.ui.terminal import line


def examples(result: PruningResult) -> list[tuple[str, Counterexample]]:
    """Each counterexample, under a line that names the rules that it is for."""
    by_example: dict[Counterexample, list[RuleResult]] = {}
    for rule in result.rules:
        if rule.example:
            by_example.setdefault(rule.example, []).append(rule)
    return [
        (f"{listed(rules)}, {'loses' if len(rules) == 1 else 'lose'} the answer here:", example)
        for example, rules in by_example.items()
    ]


def print_study(console: Console, result: PruningResult, written: Sequence[Path]) -> None:
    if result.verdict is Verdict.CE:
        print_compile_error(console, result.detail)
        return
    console.print(terminal.heading(figures.title(result), figures.conditions(result)))
    for table in figures.tables(result):
        print_table(console, table)
    console.print()
    for remark in figures.remarks(result):
        console.print(line(remark, "dim"))
    for heading, example in examples(result):
        console.print(line(f"✗ {heading}", "red"))
        print_case(console, example.input, example.expected, example.output)
    terminal.print_notes(console, result.notes)
    terminal.print_written(console, written)
    console.print(line(figures.last_line(result), "bold"))
    for text in figures.comment_help(result):
        console.print(line(text))


def print_markdown(result: PruningResult) -> None:
    blocks = [
        f"## {escape_markdown(figures.title(result))}",
        escape_markdown(figures.last_line(result), keep_code=True),
        escape_markdown(f"{figures.conditions(result)}."),
        *(block for table in figures.tables(result) for block in as_markdown(table)),
    ]
    for heading, example in examples(result):
        blocks += [escape_markdown(heading, keep_code=True), code_block(example.input)]
    remarks = [*figures.remarks(result), *(f"Note: {note}" for note in result.notes)]
    blocks.append("\n".join(f"- {escape_markdown(text, keep_code=True)}" for text in remarks))
    print("\n\n".join(filter(None, blocks)))


def write_files(result: PruningResult, html: Path | None, plot: Path | None) -> Written:
    title = figures.title(result)
    if html:
        values = {"result": result, "figures": figures, "examples": examples(result)}
        write_page(html, "commands/pruning/page.html", title=title, **values)
    return write_plot(
        html, plot, f"{title}  ({figures.conditions(result)})", figures.charts(result)
    )


def _variant(variant: Variant) -> Document:
    return {
        "verdict": variant.verdict,
        "nodes": variant.nodes,
        "cpu_ms": milliseconds(variant.cpu_ms),
        "lower_bound": variant.lower_bound,
        "score": variant.score,
    }


def _rule(rule: RuleResult) -> Document:
    return {
        "line": rule.line,
        "condition": rule.condition,
        "name": rule.name,
        "kind": rule.kind,
        "fired": rule.fired,
        "counterexample": rule.counterexample,
        "without": _variant(rule.without),
        "file": rule.file or None,
    }


def study_document(result: PruningResult) -> Document:
    def positions(rules: Sequence[RuleResult]) -> list[int]:
        return [n for n, known in enumerate(result.rules) if any(known is rule for rule in rules)]

    return {
        "verdict": result.verdict,
        "nodes": result.nodes,
        "cpu_ms": milliseconds(result.cpu_ms),
        **score_fields(result.baseline.earned),
        "rules": [_rule(rule) for rule in result.rules],
        "no_pruning": result.no_pruning and _variant(result.no_pruning),
        "kept_on": positions(result.kept_on),
        "overlaps": [
            {"rules": positions(rules), "without": _variant(without)}
            for rules, without in result.overlaps
        ],
        "ladder": [
            {"rule": positions([rule])[0] if rule else None, **_variant(variant)}
            for rule, variant in result.ladder
        ],
        "conclusion": result.conclusion,
        "detail": result.detail,
        "problem": result.problem,
        "solution": result.solution,
        **limits_fields(result.limits),
        "tests": sorted(timing.name for timing in result.baseline.tests),
        "generated": result.generated,
        "rounds": result.rounds,
        "notes": result.notes,
        "interrupted": result.interrupted,
    }
