"""Reads from a profile where the time went. Pure functions."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from judge.analysis.code import Code, Place
from judge.analysis.sampling import Profile, Sample
from judge.judging.diagnosis.failure import Failure
from judge.model.results import Diagnosis
from judge.model.verdict import Verdict

_READS = re.compile(r"input|stdin|readline|[fs]?scanf|cin|f?getc(?:har)?\w*|f?gets|getline")
_WRITES = re.compile(r"print|stdout|stderr|write|f?printf|f?puts|putchar|cout|cerr|endl|f?flush")
_MOST, _NEARLY_ALL, _SOME = 0.5, 0.9, 0.1  # of the samples
_MIN_SAMPLES, _SAMPLES_PER_STATE = 16, 4
_MAX_LINES = 3


class Observed(NamedTuple):
    failure: Failure
    code: Code
    samples: list[Sample]  # from the second half of the run, when its start-up is over
    profile: Profile
    too_much_output: bool

    def hot(self, samples: list[Sample] | None = None) -> list[Place]:
        """The lines that were running most often."""
        samples = self.samples if samples is None else samples
        lines = Counter(sample.stack[0] for sample in samples).most_common()
        # A lone brace gets the time of a return, and says nothing.
        counts = ([pair for pair in lines if self.code.words_on(pair[0])] or lines)[:_MAX_LINES]
        return [
            place
            for n, (place, count) in enumerate(counts)
            if not n or count >= _SOME * len(samples)
        ]

    def share(self, samples: list[Sample]) -> float:
        return len(samples) / len(self.samples)

    def on_lines_with(self, words: re.Pattern[str]) -> list[Sample]:
        places = {sample.stack[0] for sample in self.samples}
        fitting = {p for p in places if any(map(words.fullmatch, self.code.words_on(p)))}
        return [sample for sample in self.samples if sample.stack[0] in fitting]


def _waiting(seen: Observed) -> Diagnosis | None:
    case, limits = seen.failure.case, seen.failure.submission.limits
    if (
        not case
        or case.verdict is not Verdict.TLE
        or case.cpu_ms > (case.limits or limits).time * 500
    ):
        return None
    advice = "It used little CPU time, and was waiting here. Remove any sleep or pause."
    return seen.failure.diagnosis(advice, *seen.hot()[:1])


def _reading_past_the_end(seen: Observed) -> Diagnosis | None:
    failure, reading = seen.failure, seen.on_lines_with(_READS)
    if seen.share([sample for sample in seen.samples if sample.past_end]) < _NEARLY_ALL:
        return None
    # C's flag is also set once a right program has read it all, and then works for long.
    if failure.family == "c" and seen.share(reading) < _SOME and not seen.too_much_output:
        return None
    reads = (word.place for word in seen.code.words if _READS.fullmatch(word.text))
    in_loops = (place for place in reads if seen.code.loop_around([place]))
    fix = (
        'Leave the loop when `readline()` gives "", or when `input()` raises EOFError.'
        if failure.family == "python"
        else "There `scanf` returns EOF, which is -1 and so true: write `while (scanf(…) == 1)`"
        " with the number of values, or `while (cin >> n)`."
    )
    place = seen.hot(reading)[0] if reading else next(in_loops, None)
    return failure.diagnosis(f"It keeps reading after the end of the input. {fix}", place)


def _input_and_output(seen: Observed) -> Diagnosis | None:
    failure = seen.failure
    either = [*seen.on_lines_with(_READS), *seen.on_lines_with(_WRITES)]
    if failure.family == "c":
        either = [sample for sample in either if sample.in_library]
        fix = (
            "Write `'\\n'` for `endl`, and start with `ios::sync_with_stdio(false);"
            " cin.tie(0);`, or use `scanf` and `printf`."
        )
    else:  # a call that is still running shows on its own line, with whatever else is there
        either = [s for s in either if seen.code.only_moves_data(s.stack[0])]
        fix = (
            "Read with `sys.stdin.readline` or `sys.stdin.read()`,"
            ' and print once with `"\\n".join`.'
        )
    if seen.share(either) <= _MOST or seen.too_much_output:
        return None
    return failure.diagnosis(f"Most of the time goes on input and output. {fix}", *seen.hot(either))


def _search(seen: Observed) -> Diagnosis | None:
    code, failure, nodes = seen.code, seen.failure, seen.profile.counts.nodes
    places = {place for sample in seen.profile.samples for place in sample.stack}
    recursive = set(filter(code.recurses_at, places))
    inside = [
        sample._replace(stack=[place for place in sample.stack if place in recursive])
        for sample in seen.profile.samples
    ]
    inside = [sample for sample in inside if sample.stack]
    if len(inside) <= _MOST * len(seen.profile.samples) or nodes < _MIN_SAMPLES:
        return None
    depth = max(len(sample.stack) + sample.more_frames for sample in inside)
    # A helper such as gcd may recurse too. The search is the one further out.
    [(function, _)] = Counter(code.function_at(s.stack[-1]) for s in inside).most_common(1)
    own = [[p for p in sample.stack if code.function_at(p) == function] for sample in inside]
    # Where it calls itself says more than where it happened to be.
    calls = (s._replace(stack=stack[1:] or stack) for s, stack in zip(inside, own, strict=True))
    hot = seen.hot([sample for sample in calls if sample.stack])
    advice = (
        f"The recursive search in `{function}` is too large: it made {nodes:,} calls, up to about"
        f" {depth:,} deep, and was not done. Give up on a branch as soon as it can't lead to an"
        " answer, or remember the answers that repeat."
    )
    return failure.diagnosis(advice, *hot)._replace(needs_pruning=True)


def _never_advances(seen: Observed) -> Diagnosis | None:
    samples = seen.samples
    counts = Counter(sample.stack[0] for sample in samples)
    usual = [
        place for place, count in counts.items() if count >= (1 - _NEARLY_ALL) / 2 * len(samples)
    ]
    if not usual or not (loop := seen.code.loop_around(usual)):
        return None
    states = [sample.state for sample in samples if sample.state and not sample.in_library]
    enough = len(states) >= max(_MIN_SAMPLES, _MOST * len(samples))
    repeats = enough and len(set(states)) * _SAMPLES_PER_STATE <= len(states)
    if not loop[1] and not repeats:
        return None
    why = (
        "nothing in it changes its condition"
        if loop[1]
        else "it keeps coming back to the same values"
    )
    return seen.failure.diagnosis(
        f"This loop never ends: {why}. Does each pass move it on?", loop[0]
    )


def _hot_lines(seen: Observed) -> Diagnosis:
    failure, hot = seen.failure, seen.hot()
    if seen.too_much_output:
        return failure.diagnosis(
            "It prints far more than the answer. Is this an endless loop?", *hot
        )
    function = seen.code.function_at(hot[0])
    share = seen.share([sample for sample in seen.samples if sample.stack[0] in hot])
    where = f"{'these lines' if hot[1:] else 'this line'}{f' of `{function}`' if function else ''}"
    advice = (
        f"It spends {share:.0%} of its time on {where}. Does that end, and can it do less work?"
    )
    return failure.diagnosis(advice, *hot)


# The first that has something to say is shown.
_CAUSES: tuple[Callable[[Observed], Diagnosis | None], ...] = (
    _waiting,
    _reading_past_the_end,
    _never_advances,
    _input_and_output,
    _search,
)


def explain_timeout(
    failure: Failure, code: Code, profile: Profile, too_much_output: bool
) -> Diagnosis | None:
    if not (samples := profile.samples[len(profile.samples) // 2 :]):
        return None
    seen = Observed(failure, code, samples, profile, too_much_output)
    return next(filter(None, (cause(seen) for cause in _CAUSES)), None) or _hot_lines(seen)
