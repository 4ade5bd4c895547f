"""Rules together: those that cover for each other, all of them off, and the ladder."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.commands.pruning.trials import Off, Trial, Trials
from judge.engine.pool import Worker

_SMALL_LOSS, _LARGE_LOSS = 2, 3  # times the nodes
_MAX_STEPS = 6


class AllOff(NamedTuple):
    """The most rules that can be off together with the answers still right."""

    off: Off
    conflicts: list[Off]  # pairs that can't both be off


def loss(trials: Trials, trial: Trial) -> tuple[bool, int]:
    """Orders variants by how much they lose. Of two that stop, the one that stops sooner."""
    return trial.stopped, -len(trial.runs) if trial.stopped else trial.nodes - trials.own.nodes


def covering_pairs(trials: Trials, alone: dict[int, Trial]) -> list[Off]:
    """Pairs worth a trial: without one the search hardly grows, as the other fires in its place."""
    own, pairs = trials.own, []
    cheap = [n for n, t in alone.items() if not t.stopped and t.nodes <= _SMALL_LOSS * own.nodes]
    for rule in (rule for rule in cheap if own.fired(rule)):
        more = {other: alone[rule].fired(other) - own.fired(other) for other in cheap}
        stand_in = max(more, key=more.__getitem__)
        if 2 * more[stand_in] >= own.fired(rule):
            pairs.append(frozenset((rule, stand_in)))
    return list(dict.fromkeys(pairs))


def is_overlap(both: Trial, each: Sequence[Trial]) -> bool:
    grows = both.nodes > _LARGE_LOSS * max(trial.nodes for trial in each)
    return bool(both.failure) or both.stopped or grows


def all_off(worker: Worker, trials: Trials, spare: Sequence[int], mending: Off) -> AllOff:
    """Switches off as many of the rules as it can, the first ones for choice."""

    def breaks_briefly(off: Off) -> bool:
        return trials.glance(worker, off | mending) is not None

    def breaks(off: Off) -> bool:
        return trials.breaks(worker, off, mending)

    found = _as_many_as_possible(spare, breaks_briefly)
    return _as_many_as_possible(spare, breaks) if breaks(found.off) else found


def _as_many_as_possible(spare: Sequence[int], breaks: Callable[[Off], bool]) -> AllOff:
    if not breaks(everything := frozenset(spare)):
        return AllOff(everything, [])
    off: Off = frozenset()
    conflicts = []
    for rule in spare:
        if not breaks(off | {rule}):
            off |= {rule}
        elif pair := next(filter(breaks, (frozenset((rule, o)) for o in sorted(off))), None):
            conflicts.append(pair)
    return AllOff(off, conflicts)


def ladder(off: Off, best_first: Sequence[int]) -> list[tuple[int, Off]]:
    """Switches the rules on one by one. Gives each with those that are still off after it."""
    rules = [rule for rule in best_first if rule in off][:_MAX_STEPS]
    return [(rule, off.difference(rules[: number + 1])) for number, rule in enumerate(rules)]
