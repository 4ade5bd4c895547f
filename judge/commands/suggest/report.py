"""Shows what judge suggest has found, in the terminal and as JSON."""

import difflib
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from judge.commands.suggest.conclusion import on_evidence
from judge.commands.suggest.results import Figures, Suggestion, SuggestResult
from judge.model.translation import translate, translate_count
from judge.model.verdict import Verdict
from judge.model.words import join_sentences, test_label
from judge.ui import terminal
from judge.ui.compiler_message import print_compile_error
from judge.ui.documents import Document, limits_fields, round_milliseconds
from judge.ui.plain import count_text, describe_limits, one_line, time_text
from judge.ui.tables import UNKNOWN_CELL, Cell, Table, Tone, print_table
from judge.ui.terminal import safe_line


def print_suggestions(console: Console, result: SuggestResult, written: Sequence[Path]) -> None:
    if result.verdict is Verdict.CE:
        print_compile_error(console, result.detail)
        return
    title = " · ".join(name for name in (result.problem, result.solution) if name)
    console.print(terminal.heading(title, describe_limits(result.limits)))
    for suggestion in result.suggestions:
        console.print(safe_line(suggestion.reason))
    if result.source:
        console.print()
        for line in _changed_lines(result.original_source, result.source):
            console.print(line, soft_wrap=True)  # It stays on one line, so that it can be copied.
        print_table(console, _table(result))
        console.print()
        console.print(safe_line(on_evidence(result), "dim"))
    for observation in result.observations:
        console.print(safe_line(observation))
    terminal.print_notes(console, result.notes)
    terminal.print_written(console, written)
    interruption = translate("Interrupted.") if result.interrupted else ""
    console.print(safe_line(join_sentences(interruption, result.conclusion), "bold"))


def _changed_lines(before: str, after: str) -> Iterator[Text]:
    """Yield the lines that are added or replaced. The code above an addition shows its place."""
    old = before.expandtabs(4).splitlines()
    new = after.expandtabs(4).splitlines()
    width = len(str(len(old)))
    shown_up_to = 0
    opcodes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for tag, old_start, old_end, new_start, new_end in opcodes:
        if tag == "equal":
            continue
        code_above = [number for number in range(shown_up_to, old_start) if old[number].strip()]
        if tag == "insert" and code_above:
            number = code_above[-1]
            yield safe_line(f"{number + 1:>{width}}   {old[number]}".rstrip(), "dim")
        for number in range(old_start, old_end):
            yield safe_line(f"{number + 1:>{width}} - {old[number]}", "red")
        for line in new[new_start:new_end]:
            yield safe_line(f"{'':>{width}} + {line}", "green")
        shown_up_to = old_end


def _table(result: SuggestResult) -> Table:
    suggestions = result.suggestions
    rows = [_row(translate("As it is"), suggestions[0].before)]
    for count, suggestion in enumerate(suggestions, 1):
        name = translate_count("With the first", "With the first {count}", count)
        rows.append(_row(translate("With it") if len(suggestions) == 1 else name, suggestion.after))
    slow = result.slow_tests
    if len(slow) == 1:
        title = translate("On {test}", test=one_line(test_label(slow[0])))
    else:
        title = translate_count(
            "On the {count:,} slow test", "On the {count:,} slow tests", len(slow)
        )
    return Table(title, ["", translate("Nodes"), translate("Time"), ""], rows)


def _row(name: str, figures: Figures) -> list[Cell]:
    tone: Tone = "bound" if figures.is_stopped else "best"
    nodes = UNKNOWN_CELL
    if figures.nodes is not None:
        nodes = Cell(count_text(figures.nodes, figures.has_more_nodes))
    time = Cell(time_text(figures.cpu_ms, figures.is_stopped))
    return [Cell(name), nodes, time, Cell(figures.verdict.value, tone=tone)]


def suggest_document(result: SuggestResult) -> Document:
    return {
        "verdict": result.verdict,
        "verdict_after": result.verdict_after,
        "suggestions": [_suggestion_document(suggestion) for suggestion in result.suggestions],
        "tests": result.tests,
        "generated": result.generated,
        "source": result.source,
        "slow_tests": result.slow_tests,
        "observations": result.observations,
        "conclusion": result.conclusion,
        "detail": result.detail,
        "problem": result.problem,
        "solution": result.solution,
        **limits_fields(result.limits),
        "notes": result.notes,
        "interrupted": result.interrupted,
    }


def _suggestion_document(suggestion: Suggestion) -> Document:
    return {
        "kind": suggestion.kind,
        "function": suggestion.function,
        "line": suggestion.line,
        "code": suggestion.code,
        "reason": suggestion.reason,
        "nodes_before": suggestion.nodes_before,
        "nodes_after": suggestion.nodes_after,
        "cpu_ms_before": round_milliseconds(suggestion.before.cpu_ms),
        "cpu_ms_after": round_milliseconds(suggestion.after.cpu_ms),
        "lower_bound_before": suggestion.before.is_stopped,
        "lower_bound_after": suggestion.after.is_stopped,
    }
