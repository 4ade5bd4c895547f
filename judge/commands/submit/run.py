"""Runs a solution once, with no answer to compare with."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.case import OUTPUT, judge_case
from judge.files.checks import check_input_file
from judge.judging.locate import find_problem, find_solution
from judge.judging.session import Session, rules_for
from judge.model.errors import CompileError, UsageError
from judge.model.problem import Limits, TestCase
from judge.model.results import CaseResult
from judge.model.verdict import Verdict


@dataclass(frozen=True)
class RunResult:
    solution: str
    limits: Limits
    result: CaseResult  # AC means that it ended cleanly
    output: Path | None = None  # lasts as long as the workbench


def run(session: Session, solution: str, get_input: Callable[[], Path]) -> RunResult:
    """The input is asked for once the solution has compiled, so none is typed in vain."""
    session.warm_up()
    if session.workspace.has(solution) and not Path(solution).is_file():
        raise UsageError(
            f"`judge run` takes a solution and an input, with no '{solution}' before them."
        )
    problem = find_problem(session, None, solution, needs_tests=False)
    program = session.read_solution(find_solution(session, problem, solution))
    if problem.interactor:
        raise UsageError(f"{problem.id} is interactive; use `judge submit` with --test.")
    try:
        executable = session.build_solution(program, problem)
    except CompileError as error:
        return RunResult(
            program.name, problem.limits, CaseResult("", Verdict.CE, detail=str(error))
        )
    rules = rules_for(executable, session.rules(replace(problem, checker=None, derived_limit=None)))
    path = check_input_file(get_input())
    worker = session.pool.worker
    result = judge_case(worker, executable, rules, TestCase(path.name, path, None), checked=False)
    output = worker.file(OUTPUT)
    return RunResult(program.name, rules.limits, result, output if output.exists() else None)
