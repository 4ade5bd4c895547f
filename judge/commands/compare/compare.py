"""One comparison from start to finish."""

import math
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.analysis.counting import MAX_CALLS, Calls
from judge.commands.compare import solutions as lineup
from judge.commands.compare.calls import count_all
from judge.commands.compare.conclusion import conclude
from judge.commands.compare.results import CompareResult, SolutionStats
from judge.commands.compare.sizes import generate_tests, require_generator
from judge.commands.compare.solutions import ComparedSolution
from judge.commands.compare.summary import Record, standings
from judge.engine.case import Rules, judge_case
from judge.judging.locate import find_problem, select_tests
from judge.judging.options import require_positive
from judge.judging.session import Session, rules_for
from judge.judging.timing.schedule import Cell, Schedule
from judge.model.errors import UsageError
from judge.model.problem import MAX_SECONDS, Problem, TestCase
from judge.model.results import CaseResult
from judge.model.verdict import Verdict

_HIGHEST_CAP = 10**12
_AMPLE_ROUNDS = 8


def compare(
    session: Session,
    problem_name: str | None,
    solutions: Sequence[str] = (),
    seconds: float = 10,
    count: bool = False,
    sizes: Sequence[int] | None = None,
    *,
    test_names: Sequence[str] = (),
    max_calls: int = MAX_CALLS,
    seed: int = 1,
) -> CompareResult:
    """Without `solutions`, runs the problem's ladder. Ctrl-C gives the results so far.

    With `sizes`, the tests are the generator's for `seed`, and calls are counted too.
    """
    require_positive("--seconds", seconds, MAX_SECONDS)
    require_positive("--max-calls", max_calls, _HIGHEST_CAP)
    if problem_name is None and not solutions:
        raise UsageError("Name a problem, or the solutions to compare.")
    session.warm_up()
    problem = find_problem(session, problem_name, next(iter(solutions), None))
    notes = list(problem.notes)
    entrants = lineup.choose(session, problem, solutions, notes)
    ladder = not solutions and bool(problem.ladder)
    tests: list[TestCase] = []
    if sizes is None:
        tests = _stored_tests(session, problem, ladder, test_names)
    elif test_names:
        raise UsageError("--sizes makes its own tests, so it can't go with --test.")
    else:
        require_generator(session, problem, sizes)

    limits, interrupted = problem.limits, False
    sized: dict[int, TestCase] = {}
    counts: dict[Cell, Calls] = {}
    schedule = None
    try:
        entrants = [lineup.built(session, problem, entrant) for entrant in entrants]
        rules = session.rules(problem)
        limits = rules.limits
        if sizes:
            sized = generate_tests(session, problem, rules, sizes, seed, notes)
            tests = list(sized.values())
        schedule = _schedule(session, problem, rules, entrants, tests)
        schedule.run(seconds, min(tests, key=lambda test: test.input.stat().st_size))
        if count or sizes:
            counts = count_all(session, problem, rules, entrants, tests, max_calls, notes)
    except KeyboardInterrupt:
        interrupted = True

    record = Record([test.name for test in tests], schedule.results if schedule else {}, counts)
    table, shared = standings(entrants, record), record.shared_tests(entrants)
    conclusion = conclude(table)
    if schedule and not interrupted:
        notes += _advice(schedule, table)
    elif 0 < len(shared) < len(tests):
        notes.append(f"Only {len(shared)} of {len(tests)} tests were run by every solution.")
    return CompareResult(
        problem=problem.id,
        limits=limits,
        solutions=tuple(table),
        tests=tuple(shared),
        rounds=schedule.rounds if schedule else 0,
        conclusion=conclusion.sentence,
        winner=conclusion.winner,
        ladder=ladder,
        sizes=tuple(size for size, test in sized.items() if test.name in shared),
        notes=tuple(notes),
        interrupted=interrupted,
    )


def _stored_tests(
    session: Session, problem: Problem, ladder: bool, names: Sequence[str]
) -> list[TestCase]:
    own_group = problem.ladder_group if ladder and not session.options.tests else None
    return select_tests(problem, session.options.group or own_group, names)


def _schedule(
    session: Session,
    problem: Problem,
    rules: Rules,
    entrants: Sequence[ComparedSolution],
    tests: Sequence[TestCase],
) -> Schedule:
    solutions = {e.label: e.executable for e in entrants if e.executable}
    controls = lineup.build_controls(session, problem, entrants)
    idle = Rules(replace(rules.limits, time=rules.limits.tool_time), rules.comparison, binary=True)

    def execute(name: str, test: TestCase) -> CaseResult:
        worker = session.pool.worker
        if control := controls.get(name):
            nothing = TestCase(test.name, Path(os.devnull), None)
            result = judge_case(worker, control, rules_for(control, idle), nothing, checked=False)
            return replace(result, evidence=None)
        own = rules_for(solutions[name], rules)
        result = judge_case(worker, solutions[name], own, test)
        # How far past the limit a run got says more about the sandbox than about the solution.
        return replace(result, cpu_ms=min(result.cpu_ms, own.limits.time * 1000), evidence=None)

    return Schedule(
        [*solutions, *controls], tests, execute, session.listen, controls=list(controls)
    )


def _advice(schedule: Schedule, table: Sequence[SolutionStats]) -> list[str]:
    """What would turn a bound or a bare ratio into a proper figure."""
    ranked = [standing for standing in table if standing.ranked]
    verdicts = {test.verdict for standing in ranked for test in standing.tests}
    advice = [
        f"A run that hit the {what} limit gives only a bound; --{what}-limit raises it."
        for verdict, what in ((Verdict.TLE, "time"), (Verdict.MLE, "memory"))
        if verdict in verdicts
    ]
    gains = [gain.time for s in ranked[1:] for gain in (s.over_baseline, s.over_previous)]
    more = f"try --seconds {math.ceil(schedule.budget_for(_AMPLE_ROUNDS))}"
    if schedule.rounds == 1 and any(ratio.value for ratio in gains):
        advice.append(f"An interval takes more than one round; {more}.")
    elif schedule.rounds < _AMPLE_ROUNDS / 2 and any(ratio.within_noise for ratio in gains):
        advice.append(f"With only {schedule.rounds} rounds the intervals are wide; {more}.")
    return advice
