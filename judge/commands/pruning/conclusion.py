"""The closing sentence of a study. Pure functions."""

import math
from collections.abc import Sequence

from judge.commands.pruning.results import Overlap, PruningResult, RuleResult, Variant
from judge.model.verdict import Verdict
from judge.model.words import duration, points, test_label

_NOTICEABLE = 1.5  # times as long
_MIN_MILLISECONDS = 3


def conclude(result: PruningResult) -> str:
    name, verdict = result.solution, result.verdict
    if verdict is Verdict.CE:
        return f"{name} doesn't compile."
    if unsound := result.of_kind("unsound"):
        return _on_unsound(result, unsound)
    wrong = next((t for t in result.baseline.tests if t.verdict.failed and not t.stopped), None)
    if wrong:
        cause = ", and switching off rules doesn't fix it" if result.rules else ""
        where = test_label(wrong.name)
        return f"{name} gets {wrong.verdict} on {where}{cause}; `judge submit` shows why."
    if not result.rules and not result.has_search:
        return f"No search was found in {name}: no function was seen to call itself."
    if result.no_pruning is None:
        return (
            f"{name} gets {verdict} on every test, so there is nothing to measure; raise the limit."
        )
    singles = [Overlap((rule,), rule.without) for rule in result.of_kind("pruning")]
    pairs = [overlap for overlap in result.overlaps if not overlap.without.failure]
    if not (losses := [*singles, *pairs]):
        if result.of_kind("no_effect"):
            return f"No rule in {name} saves work on these tests; a larger test may show more."
        return f"No pruning rule was found in {name}."
    rules, without = max(losses, key=lambda loss: _loss(result.baseline, loss.without))
    subject = "matters most: without it" if len(rules) == 1 else "matter most: without both"
    before, after = result.baseline.score or 0, without.score
    falls = after is not None and after < before
    lost = f", and the score from {points(before)} to {points(after or 0)}" if falls else ""
    return f"{listed(rules)}, {subject}, {change(result.baseline, without)}{lost}."


def listed(rules: Sequence[RuleResult]) -> str:
    """Names rules at the start of a sentence."""
    text = ", and ".join(rule.described for rule in rules)
    return text if rules[0].file else text[0].upper() + text[1:]


def change(baseline: Variant, without: Variant) -> str:
    """What a variant loses, as the end of a sentence."""
    if without.failure:
        return f"it gets {without.verdict} on {test_label(without.failure.name)}"
    before = {timing.name: timing.cpu_ms for timing in baseline.tests}
    worst = max(without.tests, key=lambda t: (t.stopped, t.cpu_ms - before[t.name]), default=None)
    if worst and (
        worst.stopped or _is_noticeable(before[worst.name], worst.cpu_ms) or not baseline.nodes
    ):
        after = worst.verdict.value if worst.stopped else duration(worst.cpu_ms)
        return f"{test_label(worst.name)} goes from {duration(before[worst.name])} to {after}"
    return f"the search grows from {baseline.nodes or 0:,} to {without.nodes or 0:,} nodes"


def _is_noticeable(before: float, after: float) -> bool:
    return after >= max(_NOTICEABLE * before, before + _MIN_MILLISECONDS)


def _loss(baseline: Variant, without: Variant) -> tuple[int, float, int]:
    """Orders variants by a stop, then by time in steps too wide for noise, and then by nodes."""
    before, after = baseline.cpu_ms or 1, without.cpu_ms or 1
    if without.lower_bound:  # the easier the test that it stops on, the more it has lost
        stopped = {timing.name for timing in without.tests if timing.stopped}
        ease = -min(t.cpu_ms for t in baseline.tests if t.name in stopped)
        return 1 if without.unconfirmed else 2, ease, 0
    steps = (
        math.floor(math.log(after / before, _NOTICEABLE)) if _is_noticeable(before, after) else 0
    )
    return 0, steps, without.nodes or 0


def _on_unsound(result: PruningResult, unsound: Sequence[RuleResult]) -> str:
    mending = [rule for rule in unsound if rule.without.verdict is Verdict.AC]
    if result.verdict.failed and mending:
        where = mending[0].place if mending[0].file else f"line {mending[0].line}"
        return f"{listed(mending[:1])}, cuts off a right answer: without {where} this is AC."
    claim = f"{listed(unsound)}, {'cuts' if len(unsound) == 1 else 'cut'} off a right answer"
    example = unsound[0].example
    if example and example.test:
        return f"{claim} on {test_label(example.test)}."
    return f"{claim}, on an input that no test has."
