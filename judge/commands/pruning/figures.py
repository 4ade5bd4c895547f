"""The tables, charts and lines of a study, which any format can lay out."""

from collections.abc import Sequence

from judge.commands.pruning.conclusion import change, listed
from judge.commands.pruning.results import PruningResult, RuleResult, Variant
from judge.model.verdict import Verdict
from judge.model.words import pluralize, shortened
from judge.ui.charts import Bars, count_bars
from judge.ui.plain import count_text, describe_limits, one_line, time_text
from judge.ui.tables import NOTHING, Cell, Table, Tone, score_cell

_ALL_ON, _ALL_OFF = "All rules on", "All rules off"
_MAX_IN_A_LIST = 32  # characters of one condition


def title(result: PruningResult) -> str:
    return one_line(" · ".join(filter(None, (result.problem, result.solution))))


def conditions(result: PruningResult) -> str:
    return f"{pluralize(len(result.baseline.tests), 'test')}; {describe_limits(result.limits)}"


def last_line(result: PruningResult) -> str:
    return f"Interrupted. {result.conclusion}" if result.interrupted else result.conclusion


def _label(rule: RuleResult) -> str:
    return one_line(f"{rule.place}: {rule.name or rule.condition}")


def _rows(result: PruningResult) -> list[RuleResult]:
    return result.of_kind("pruning", "unsound")


def _figures(variant: Variant, scored: bool) -> list[Cell]:
    bound, nodes, time = variant.lower_bound, variant.nodes, variant.cpu_ms
    tone: Tone = "bound" if bound else ""
    failed: Tone = "bound" if variant.verdict in (Verdict.TLE, Verdict.MLE) else "wrong"
    return [
        NOTHING if nodes is None else Cell(count_text(nodes, bound), tone=tone),
        NOTHING if time is None else Cell(time_text(time, bound), tone=tone),
        Cell(variant.verdict.value, tone=failed if variant.verdict.failed else ""),
        *([score_cell(variant.earned)] if scored else []),
    ]


def _steps(result: PruningResult) -> list[tuple[str, Variant]]:
    """The rungs of the ladder. With one rule, it would only repeat the other table."""
    if not result.no_pruning or len(result.ladder) < 2:
        return []
    steps = [(f"+ {_label(rule) if rule else 'the rest'}", v) for rule, v in result.ladder]
    return [(_ALL_OFF, result.no_pruning), *steps]


def tables(result: PruningResult) -> list[Table]:
    if not result.no_pruning:
        return []
    scored = result.baseline.earned is not None
    rows = [[Cell(_ALL_ON), Cell(), *_figures(result.baseline, scored)]]
    for rule in _rows(result):
        name = Cell(f"{_label(rule)} ✗", tone="wrong") if rule.example else Cell(_label(rule))
        rows.append([name, Cell(f"{rule.fired:,}"), *_figures(rule.without, scored)])
    if len(rows) > 1 or result.overlaps:
        rows.append([Cell(_ALL_OFF), Cell(), *_figures(result.no_pruning, scored)])
    bounds = any(cell.text.startswith("≥") for row in rows for cell in row)
    legend = "≥ stopped at a limit, so at least this" if bounds else ""
    headings = [
        "Line and rule",
        "Fired",
        "Nodes",
        "Time",
        "Verdict",
        *(["Score"] if scored else []),
    ]
    found = [Table("Without each rule", headings, rows, legend, long_names=True)]
    if steps := [[Cell(name), *_figures(variant, scored)] for name, variant in _steps(result)]:
        headings = ["Line and rule", *headings[2:]]
        found.append(Table("Switched on one by one, best first", headings, steps, long_names=True))
    return found


def _in_a_line(rules: Sequence[RuleResult]) -> str:
    by_place: dict[str, list[str]] = {}
    for rule in rules:
        text = rule.name or f"`{shortened(rule.condition, _MAX_IN_A_LIST)}`"
        by_place.setdefault(rule.place, []).append(text)
    return one_line("; ".join(f"{place} {', '.join(texts)}" for place, texts in by_place.items()))


def remarks(result: PruningResult) -> list[str]:
    """The lines on the rules that have no row, on overlaps, and on how far the evidence goes."""
    lines = [
        f"{label}: {_in_a_line(rules)}."
        for label, rules in (
            ("Needed for a right answer, by line", result.of_kind("needed")),
            ("No effect on these tests, by line", result.of_kind("no_effect")),
        )
        if rules
    ]
    for rules, without in result.overlaps:
        loss = change(result.baseline, without)
        lines.append(f"{listed(rules)}, can each be spared, but not both: then {loss}.")
    if unsure := [r for r in result.of_kind("pruning") if r.without.unconfirmed and not r.name]:
        why = "as no test on which it fires finished without it"
        lines.append(f"Perhaps needed, {why}: {_in_a_line(unsure)}. A smaller test would tell.")
    if result.kept_on:
        lines.append(f"To stay right, '{_ALL_OFF}' keeps {_in_a_line(result.kept_on)}.")
    if _rows(result) and not result.verdict.failed and not result.of_kind("unsound"):
        generated = (
            f" or {pluralize(result.generated, 'generated input')}" if result.generated else ""
        )
        lines.append(
            f"No rule cut off a right answer on the tests{generated}. That is evidence, not proof."
        )
    return [one_line(line) for line in lines]


def comment_help(result: PruningResult) -> list[str]:
    """Shows how to mark rules, where none was found."""
    if _rows(result) or result.overlaps or result.verdict is Verdict.CE:
        return []
    if result.has_search and not result.no_pruning:
        return []
    code = (
        ["if cost >= best:", "items.sort()", "row, col = queue.popleft()"]
        if result.comment == "#"
        else ["if (cost >= best) return;", "sort(a, a + n);", "queue.pop();"]
    )
    marks = ["prune: too costly", "prune: small ones first", "visit: row, col"]
    lines = [f"  {text}  {result.comment} {mark}" for text, mark in zip(code, marks, strict=True)]
    rules = ["To mark a rule, end its line with a comment:", *lines[:2]]
    visits = ["In a search with its own stack or queue, mark where it enters a cell:", lines[2]]
    return rules if result.has_search else rules + visits


def charts(result: PruningResult) -> list[Bars]:
    if not result.no_pruning or not result.nodes:
        return []
    without = [(f"without {_label(rule)}", rule.without) for rule in _rows(result)]
    panels = {
        "Nodes without each rule": [
            (_ALL_ON, result.baseline),
            *without,
            (_ALL_OFF, result.no_pruning),
        ],
        "Nodes as the rules are switched on": _steps(result),
    }
    return [
        count_bars(
            f"{heading} (log scale)",
            [(name, _colour(v), v.nodes, v.lower_bound) for name, v in variants if v.nodes],
        )
        for heading, variants in panels.items()
        if variants
    ]


def _colour(variant: Variant) -> int:
    return 4 if variant.verdict is Verdict.AC else 1  # blue, or else orange
