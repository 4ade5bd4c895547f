"""Runs a solution once, with no answer to compare with."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.case import OUTPUT, judge_case
from judge.formats.testfiles import check_input_file
from judge.model.errors import CompileError, UsageError
from judge.model.problem import Limits, TestCase
from judge.model.results import CaseResult
from judge.model.verdict import Verdict
from judge.workflows.locate import find_problem, find_solution
from judge.workflows.workbench import Workbench, rules_for


@dataclass(frozen=True)
class Trial:
    solution: str
    limits: Limits
    result: CaseResult  # AC means that it ended cleanly
    output: Path | None = None  # lasts as long as the workbench


def run(bench: Workbench, solution: str, get_input: Callable[[], Path]) -> Trial:
    """The input is asked for once the solution has compiled, so none is typed in vain."""
    bench.warm_up()
    if bench.workspace.has(solution) and not Path(solution).is_file():
        raise UsageError(
            f"`judge run` takes a solution and an input, with no '{solution}' before them."
        )
    problem = find_problem(bench, None, solution, needs_tests=False)
    program = bench.read_solution(find_solution(bench, problem, solution))
    if problem.interactor:
        raise UsageError(f"{problem.id} is interactive; use `judge submit` with --test.")
    try:
        executable = bench.build_solution(program, problem)
    except CompileError as error:
        return Trial(program.name, problem.limits, CaseResult("", Verdict.CE, detail=str(error)))
    rules = rules_for(executable, bench.rules(replace(problem, checker=None, derived_limit=None)))
    path = check_input_file(get_input())
    worker = bench.pool.worker
    result = judge_case(worker, executable, rules, TestCase(path.name, path, None), checked=False)
    output = worker.file(OUTPUT)
    return Trial(program.name, rules.limits, result, output if output.exists() else None)
