"""Derives a package's time limit from how long its own solutions take on this machine."""

import contextlib
import hashlib
import math
import os
from dataclasses import replace

from judge.engine.case import Rules, judge_case
from judge.engine.pool import Worker
from judge.judging.session import Session
from judge.languages.sources import read_program, why_foreign
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.events import Progress
from judge.model.problem import Problem, TestCase
from judge.model.program import Executable, Program
from judge.model.results import CaseResult
from judge.model.verdict import ACCEPTED, Verdict

_LONGEST_RUN = 30.0


def derive_time_limit(session: Session, problem: Problem, rules: Rules) -> float:
    """The measurement is kept until those solutions, their languages or the tests change."""
    assert problem.derived_limit
    rule = problem.derived_limit
    programs = {}
    for name in rule.solutions:
        with contextlib.suppress(UsageError):
            program = read_program(problem.solutions[name], session.languages)
            if not why_foreign(program):
                programs[name] = session.with_chosen_python(program)
    stats = [(test.name, test.input.stat()) for test in problem.tests]
    facts = (os.uname(), programs, [(name, s.st_size, s.st_mtime_ns) for name, s in stats])
    record = (
        session.cache_folder / "time-limits" / hashlib.sha256(ascii(facts).encode()).hexdigest()
    )
    try:
        slowest = int(record.read_text()) / 1000
    except (OSError, ValueError):
        slowest = _slowest_run(session, problem, rules, programs)
        with contextlib.suppress(OSError):
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_text(str(round(slowest * 1000)))
    steps = max(1, math.ceil(slowest * rule.multiplier / rule.resolution))
    return round(steps * rule.resolution, 6)


def _slowest_run(
    session: Session, problem: Problem, rules: Rules, programs: dict[str, Program]
) -> float:
    relaxed_limits = replace(rules, limits=replace(rules.limits, time=_LONGEST_RUN))
    times = []
    for done, (name, program) in enumerate(programs.items()):
        session.listen(Progress("Deriving the time limit", done, len(programs), name))
        try:
            executable = session.builder.build(session.pool.worker, program)
        except (CompileError, JudgeError):
            continue
        expectation = problem.expectations.get(name, ACCEPTED)
        counting = set(expectation.permitted or expectation.verdicts) - {Verdict.TLE}

        def run(worker: Worker, test: TestCase, executable: Executable = executable) -> CaseResult:
            return judge_case(worker, executable, relaxed_limits, test)

        with session.pool.each(run, problem.tests) as results:
            for _, case in results:
                if case.verdict is Verdict.JE:
                    raise JudgeError(f"The time limit can't be derived: {case.detail}")
                if case.verdict not in counting:
                    break
                times.append(case.cpu_ms / 1000)
    if not times:
        raise UsageError(
            f"{problem.id} states no time limit, and none of its accepted solutions runs here to"
            " derive one from; give --time-limit."
        )
    return max(times)
