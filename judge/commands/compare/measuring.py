"""Runs the solutions of a comparison: timed one at a time, and counted on all jobs."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.analysis.counting import Calls, Uncountable, build_counter, count_calls
from judge.commands.compare.results import control_name
from judge.engine.build import empty_program
from judge.engine.case import Rules, judge_case
from judge.engine.pool import Worker
from judge.judging.problem import BuiltProblem
from judge.judging.schedule import Pair, Schedule
from judge.judging.solution import BuiltSolution
from judge.model.problem import TestCase
from judge.model.program import Executable
from judge.model.results import CaseResult


def make_schedule(
    built: BuiltProblem, solutions: Sequence[BuiltSolution], tests: Sequence[TestCase]
) -> Schedule:
    """Schedules the solutions, and with them an empty program of each language."""
    by_name, controls = {s.program.name: s for s in solutions}, _build_controls(built, solutions)

    def execute(name: str, test: TestCase) -> CaseResult:
        worker = built.session.pool.worker
        if control := controls.get(name):
            limits, nothing = control.rules.limits, TestCase(test.name, Path(os.devnull), None)
            idle = Rules(replace(limits, time=limits.tool_time), binary=True)
            result = judge_case(worker, control.executable, idle, nothing, checked=False)
            return replace(result, evidence=None)
        result, limit = by_name[name].run(worker, test), by_name[name].rules.limits.time
        # How far past the limit a run got says more about the sandbox than about the solution.
        return replace(result, cpu_ms=min(result.cpu_ms, limit * 1000), evidence=None)

    listen = built.session.listen
    return Schedule([*by_name, *controls], tests, execute, listen, controls=list(controls))


def _build_controls(
    built: BuiltProblem, solutions: Sequence[BuiltSolution]
) -> dict[str, BuiltSolution]:
    controls = {}
    for name, program in {s.program.language.name: s.program for s in solutions}.items():
        language = program.language
        if language.family == "c":  # loading <iostream> is a cost that not every solution has
            language = replace(language, empty_program="int main(void) { return 0; }\n")
        if language.tool and (language.empty_program or language.interpreted):
            controls[control_name(name)] = built.build(empty_program(language, like=program))
    return {name: control for name, control in controls.items() if not control.error}


def count_all(
    built: BuiltProblem,
    solutions: Sequence[BuiltSolution],
    tests: Sequence[TestCase],
    cap: int,
    notes: list[str],
) -> dict[Pair, Calls]:
    """Counts each solution's calls on each test, as far as that can be done."""
    counters: dict[str, Executable] = {}
    reasons: dict[str, str] = {}
    for program in (solution.program for solution in solutions):
        try:
            counters[program.name] = build_counter(program, lambda p: built.build(p).executable)
        except Uncountable as error:
            reasons[program.name] = str(error)

    def count(worker: Worker, run: tuple[str, TestCase]) -> None:
        name, test = run
        try:
            if name not in reasons:  # one that can't be counted is not waited for again
                counts[name, test.name] = count_calls(
                    worker, counters[name], built.rules, test, cap
                )
        except Uncountable as error:
            reasons.setdefault(name, str(error))

    counts: dict[Pair, Calls] = {}
    built.session.map("Counting calls", count, [(name, t) for t in tests for name in counters])
    notes.extend(f"{name} has no count of calls: {why}." for name, why in reasons.items())
    if any(calls.capped for calls in counts.values()):
        notes.append(f"Counting stops at {cap:,} calls on a test; --max-calls raises that.")
    return counts
