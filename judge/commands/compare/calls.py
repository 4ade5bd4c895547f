"""Counts every solution's calls on every test. Nothing is timed, so all jobs share the work."""

from collections.abc import Sequence

from judge.analysis.counting import Calls, Uncountable, build_counter, count_calls
from judge.commands.compare.solutions import ComparedSolution
from judge.engine.case import Rules
from judge.engine.pool import Worker
from judge.judging.session import Session
from judge.judging.timing.schedule import Cell
from judge.model.events import Progress
from judge.model.problem import Problem, TestCase
from judge.model.program import Executable


def count_all(
    session: Session,
    problem: Problem,
    rules: Rules,
    entrants: Sequence[ComparedSolution],
    tests: Sequence[TestCase],
    most: int,
    notes: list[str],
) -> dict[Cell, Calls]:
    counters: dict[str, Executable] = {}
    reasons: dict[str, str] = {}
    for entrant in (entrant for entrant in entrants if entrant.executable):
        try:
            counters[entrant.label] = build_counter(
                entrant.program, lambda program: session.build_solution(program, problem)
            )
        except Uncountable as error:
            reasons[entrant.label] = str(error)

    def count(worker: Worker, run: tuple[str, TestCase]) -> Calls | Uncountable:
        try:
            return count_calls(worker, counters[run[0]], rules, run[1], most)
        except Uncountable as error:
            return error

    counts: dict[Cell, Calls] = {}
    # Taken lazily, so that a solution that can't be counted is not waited for again.
    runs = ((label, test) for test in tests for label in counters if label not in reasons)
    with session.pool.in_order(count, runs) as results:
        session.listen(Progress("Counting calls", 0, len(tests) * len(counters)))
        for done, ((label, test), calls) in enumerate(results, 1):
            session.listen(Progress("Counting calls", done, len(tests) * len(counters), label))
            if isinstance(calls, Uncountable):
                reasons.setdefault(label, str(calls))
            elif label not in reasons:
                counts[label, test.name] = calls
    notes.extend(f"{label} has no count of calls: {why}." for label, why in reasons.items())
    if any(calls.capped for calls in counts.values()):
        notes.append(f"Counting stops at {most:,} calls on a test; --max-calls raises that.")
    return counts
