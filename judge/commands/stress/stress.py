"""Searches for an input on which a solution fails, or for the one on which it is slowest."""

from dataclasses import replace

from judge.judging.adding import Disagreement, add_test, require_writable
from judge.judging.locate import find_problem, find_solution, read_solution
from judge.judging.options import Options, check_seed_and_size, require_positive
from judge.judging.probe import Prober
from judge.judging.problem import BuiltProblem
from judge.judging.session import Session
from judge.judging.stress.results import Finding, Plan, StressResult
from judge.judging.stress.search import Search
from judge.model.errors import CompileError, JudgeError, UsageError, describe_error
from judge.model.problem import Problem
from judge.model.results import CaseResult
from judge.model.verdict import Verdict


def stress(
    session: Session, options: Options, problem_name: str | None, solution_name: str, plan: Plan
) -> StressResult:
    """Runs a solution on generated inputs. Ctrl-C gives what was found so far."""
    problem = find_problem(session, options, problem_name, solution_name, needs_tests=False)
    if plan.save:
        require_writable(problem)
    require_positive("--seconds", plan.seconds)
    check_seed_and_size(plan.seed, plan.size)
    program = read_solution(session, find_solution(session, problem, solution_name), options)
    if not (generator := plan.generator or problem.generator):
        raise UsageError("There is no generator: name a problem that has one, or use --generator.")
    if not (plan.against or problem.reference or problem.interactor):
        raise UsageError("There is no reference solution to give the answers; use --against.")
    against = find_solution(session, problem, plan.against) if plan.against else None
    built = BuiltProblem(session, replace(problem, generator=generator), against)
    built.prepare("generator", "validators")
    solution = built.build(program)
    if isinstance(solution.error, CompileError):
        failure = Finding(CaseResult("", Verdict.CE, detail=str(solution.error)), plan.seed)
        return StressResult(program.name, 0, 0, failure)
    if solution.error:
        raise solution.error
    built.prepare("reference")
    prober = Prober(built, solution, 2 * built.rules.limits.time, options.group or "")
    result = Search(prober, plan).result()
    return _saved(session, problem, options.group, result) if plan.save else result


def _saved(
    session: Session, problem: Problem, group: str | None, result: StressResult
) -> StressResult:
    """Adds what was found as a test. If that fails, the finding is still worth showing."""
    finding = result.failure or result.slowest
    if not finding or not finding.folder or result.interrupted:
        return result
    given, name = finding.folder / "found.in", f"stress-{finding.seed}"
    answer = None if problem.interactor else finding.folder / "found.out"
    try:
        return replace(
            result, saved=add_test(BuiltProblem(session, problem), given, answer, name, group)
        )
    except KeyboardInterrupt:
        return replace(result, interrupted=True)
    except (Disagreement, UsageError, JudgeError, OSError) as error:
        return replace(result, notes=(*result.notes, f"It was not saved. {describe_error(error)}"))
