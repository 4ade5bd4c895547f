"""Judges one solution on a problem's tests."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from judge.engine.case import Rules, judge_case
from judge.judging.locate import find_problem, find_solution, select_tests
from judge.judging.session import Session, rules_for
from judge.languages.sources import why_foreign
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.events import Judging
from judge.model.problem import Problem, TestCase
from judge.model.program import Executable
from judge.model.results import CaseResult, Submission
from judge.model.verdict import Verdict, overall

_SANITIZED = "Built with sanitizers, so the limits on time and memory are raised."


def submit(
    session: Session,
    problem_name: str | None,
    solution: str,
    test_names: Sequence[str] = (),
    fail_fast: bool = False,
    first: Collection[str] = (),
) -> Submission:
    """The tests named in `first` start before the rest. Ctrl-C gives the results so far."""
    session.warm_up()
    problem = find_problem(session, problem_name, solution)
    program = session.read_solution(find_solution(session, problem, solution))
    tests = select_tests(problem, session.options.group, test_names)
    if problem.package and program.language.family == "python" and (why := why_foreign(program)):
        raise UsageError(f"{program.name} can't be judged: {why}")
    result = Submission(problem.id, program.name, Verdict.SKIP, problem.limits, notes=problem.notes)
    done: dict[str, CaseResult] = {}
    try:
        executable = session.build_solution(program, problem)
        rules = rules_for(executable, session.rules(problem))
    except CompileError as error:
        return replace(result, verdict=Verdict.CE, detail=str(error))
    except JudgeError as error:
        return replace(result, verdict=Verdict.JE, detail=str(error))
    except KeyboardInterrupt:
        return replace(result, interrupted=True)
    notes = problem.notes + (_SANITIZED,) * executable.sanitized
    result = replace(result, limits=rules.limits, notes=notes)
    try:
        queue = sorted(tests, key=lambda test: test.name not in first)
        _judge_all(session, problem, executable, rules, tests, queue, fail_fast, done)
    except KeyboardInterrupt:
        result = replace(result, interrupted=True)
    cases = tuple(done.get(test.name) or CaseResult(test.name, Verdict.SKIP) for test in tests)
    result = replace(result, cases=cases, verdict=overall(case.verdict for case in cases))
    if result.interrupted or not problem.case_hooks or not (failure := result.first_failure):
        return result
    from judge.commands.submit.failing_case import find_failing_case

    try:
        test = tests[cases.index(failure)]
        found = find_failing_case(session, problem, executable, rules, test, failure)
        return replace(result, failing_case=found)
    except JudgeError as error:  # the verdict stands without it
        return replace(result, notes=(*notes, f"The failing case can't be shown. {error}"))
    except KeyboardInterrupt:
        return replace(result, interrupted=True)


def _judge_all(
    session: Session,
    problem: Problem,
    executable: Executable,
    rules: Rules,
    tests: list[TestCase],
    queue: list[TestCase],
    fail_fast: bool,
    done: dict[str, CaseResult],
) -> None:
    language = executable.language
    names = tuple(test.name for test in tests)
    judging = Judging(
        problem.id, executable.name, language.name, rules.limits, language.memory_allowance, names
    )
    # In order, --fail-fast stops at the same test however many jobs there are.
    each = session.pool.in_order if fail_fast else session.pool.each
    with each(lambda worker, test: judge_case(worker, executable, rules, test), queue) as results:
        session.listen(judging)  # only now, so that the display loads while the first test runs
        for test, case in results:
            done[test.name] = case
            session.listen(case)
            if fail_fast and case.verdict.failed:
                return
