"""Checks that a problem is sound: its files, its inputs, its answers and its solutions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.engine.case import Rules, judge_case
from judge.engine.pool import Worker
from judge.files import text
from judge.judging.locate import (
    default_tests,
    find_problem,
    listed_solution,
    names_problem,
    select_tests,
)
from judge.judging.session import Session, rules_for
from judge.judging.validation import Validators
from judge.languages.sources import why_foreign
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.events import Progress
from judge.model.problem import Limits, Problem, TestCase
from judge.model.program import Executable
from judge.model.results import CaseResult, Submission
from judge.model.verdict import ACCEPTED, Expectation, Verdict, overall

# Off the default tests, all that can be asked of an accepted solution is that it isn't wrong.
_NOT_WRONG = Expectation((Verdict.AC, Verdict.TLE, Verdict.MLE))


@dataclass(frozen=True)
class SolutionCheck:
    """One solution, held to its expectation if it has one."""

    submission: Submission
    expectation: Expectation | None

    @property
    def judge_error(self) -> bool:
        return Verdict.JE in (self.submission.verdict, *self._verdicts)

    @property
    def ok(self) -> bool:
        met = not self.expectation or self.expectation.met_by(
            self.submission.verdict, self._verdicts
        )
        return met and not self.judge_error

    def describe(self) -> str:
        """What it got, at the first test that goes against its expectation."""
        submission, stated = self.submission, self.expectation
        permitted = (stated.permitted or stated.verdicts) if stated else ()
        odd = [c for c in submission.cases if c.verdict.failed and c.verdict not in permitted]
        case = next((c for c in odd if c.verdict is Verdict.JE), odd[0] if odd else None)
        got = f"{case.verdict} on {case.name}: {case.detail}" if case else submission.verdict.value
        detail = f": {submission.detail}" if submission.detail else ""
        return f"{submission.solution} {f'is stated {stated} but ' * bool(stated)}got {got}{detail}"

    @property
    def _verdicts(self) -> list[Verdict]:
        return [case.verdict for case in self.submission.cases]


@dataclass(frozen=True)
class Verification:
    problem: str
    limits: Limits
    tests: tuple[str, ...] = ()
    solutions: tuple[SolutionCheck, ...] = ()
    validated: int = 0
    findings: tuple[str, ...] = ()  # each makes the problem unsound
    notes: tuple[str, ...] = ()
    error: str = ""  # a tool of the problem broke down

    @property
    def ok(self) -> bool:
        return not self.findings and not self.error and all(held.ok for held in self.solutions)

    @property
    def judge_error(self) -> bool:
        return bool(self.error) or any(held.judge_error for held in self.solutions)


def problems_to_verify(session: Session, names: Sequence[str]) -> list[Problem]:
    """All are read before any is run, so that a mistake in the last shows at once."""
    if not names and not session.options.root and names_problem(session, "."):
        names = ["."]
    if not (names := names or session.workspace.problem_ids()):
        raise UsageError(
            f"There are no problems in {session.workspace.root}; `judge new ID` adds one."
        )
    problems = [find_problem(session, name) for name in names]
    for problem in problems:
        named = [("expect", name) for name in problem.expectations]
        named += [("compare.ladder", name) for name in problem.ladder]
        for key, name in named + [("reference", name) for name in [problem.reference] if name]:
            listed_solution(problem, name, key)
    return problems


def verify(session: Session, problem: Problem) -> Verification:
    findings = [*problem.test_faults]
    complete = tuple(test for test in problem.tests if test.answer or problem.interactor)
    problem = replace(problem, tests=complete, test_faults=())
    result = Verification(problem.id, problem.limits, notes=problem.notes)
    if not (complete if session.options.group else default_tests(problem)):
        return replace(result, findings=(*findings, "there are no tests to run"))
    tests = select_tests(problem, session.options.group)
    notes = list(problem.notes)
    # Packages often repeat a sample among the secret tests, on purpose.
    (notes if problem.package else findings).extend(_duplicates(problem))
    try:
        rules = session.rules(problem)
        validators = Validators(session, problem)
        notes += validators.notes
        findings += _illegal_inputs(session, problem, validators) if validators else []
        held = _hold_solutions(session, problem, rules, tests, notes)
        findings += _disputed_answers(session, problem, rules, held)
    except JudgeError as error:
        return replace(result, findings=tuple(findings), error=str(error))
    if not validators:
        notes.append("No validator ran, so the inputs are unchecked.")
    return replace(
        result,
        limits=rules.limits,
        tests=tuple(test.name for test in tests),
        solutions=tuple(held),
        validated=len(problem.tests) if validators else 0,
        findings=tuple(findings),
        notes=tuple(notes),
    )


def check_solution(session: Session, problem: Problem, name: str) -> SolutionCheck:
    """One solution alone, on the default tests."""
    alone = replace(problem, solutions={name: listed_solution(problem, name, "expect")})
    return _hold_solutions(session, alone, session.rules(problem), select_tests(problem), [])[0]


def _duplicates(problem: Problem) -> list[str]:
    first_with: dict[str, str] = {}
    return [
        f"test '{test.name}' has the same input as '{first}'"
        for test in problem.tests
        if (first := first_with.setdefault(text.fingerprint(test.input, problem.binary), test.name))
        != test.name
    ]


def _illegal_inputs(session: Session, problem: Problem, validators: Validators) -> list[str]:
    def validation_error(worker: Worker, test: TestCase) -> str | None:
        fed = text.cleaned(test.input, worker.file("input"), problem.binary)
        return validators.validation_error(worker, fed, test.group, test.validator_args)

    findings = []
    with session.pool.in_order(validation_error, problem.tests) as results:
        for done, (test, reason) in enumerate(results, 1):
            session.listen(Progress(f"{problem.id}: validating", done, len(problem.tests)))
            if reason:
                findings.append(f"test '{test.name}' is illegal: {reason}")
    return findings


def _hold_solutions(
    session: Session, problem: Problem, rules: Rules, tests: list[TestCase], notes: list[str]
) -> list[SolutionCheck]:
    built = _build_all(session, problem, notes)
    ready = {name: item for name, item in built.items() if isinstance(item, Executable)}
    runs = [(name, test) for name in ready for test in tests]
    cases: dict[str, list[CaseResult]] = {name: [] for name in ready}

    def judge(worker: Worker, run: tuple[str, TestCase]) -> CaseResult:
        return judge_case(worker, ready[run[0]], rules_for(ready[run[0]], rules), run[1])

    with session.pool.in_order(judge, runs) as results:
        for done, ((name, _), case) in enumerate(results, 1):
            session.listen(Progress(f"{problem.id}: judging", done, len(runs), name))
            cases[name].append(replace(case, evidence=None))

    held = []
    for name, item in built.items():
        submission = Submission(problem.id, name, Verdict.CE, rules.limits, detail=str(item))
        if name in ready:
            verdict = overall(case.verdict for case in cases[name])
            submission = Submission(problem.id, name, verdict, rules.limits, tuple(cases[name]))
        elif isinstance(item, JudgeError):
            submission = replace(submission, verdict=Verdict.JE)
        expectation = problem.expectations.get(
            name, ACCEPTED if name == problem.reference else None
        )
        if tests != default_tests(problem):
            expectation = _NOT_WRONG if expectation == ACCEPTED else None
        held.append(SolutionCheck(submission, expectation))
    return held


def _build_all(
    session: Session, problem: Problem, notes: list[str]
) -> dict[str, Executable | CompileError | JudgeError]:
    def build(worker: Worker, name: str) -> Executable | CompileError | JudgeError | UsageError:
        try:
            program = session.read_solution(problem.solutions[name])
            if problem.package and (reason := why_foreign(program)):
                return UsageError(reason)
            return session.build_solution(program, problem, worker)
        except (CompileError, JudgeError, UsageError) as error:
            return error

    built: dict[str, Executable | CompileError | JudgeError] = {}
    with session.pool.in_order(build, problem.solutions) as results:
        for done, (name, item) in enumerate(results, 1):
            session.listen(Progress(f"{problem.id}: building", done, len(problem.solutions), name))
            if not isinstance(item, UsageError | JudgeError):
                built[name] = item
            elif problem.package:  # it comes from elsewhere, in whatever its authors liked
                notes.append(f"{name} was not judged: {item}")
            else:
                built[name] = JudgeError(str(item))
    return built


def _disputed_answers(
    session: Session, problem: Problem, rules: Rules, held: list[SolutionCheck]
) -> list[str]:
    """The reference has to agree with every answer, in optional groups too."""
    reference = next(
        (h.submission for h in held if h.submission.solution == problem.reference), None
    )
    if reference is None or not reference.cases:
        return []
    cases = {case.name: case for case in reference.cases}
    executable = session.build_trusted(problem.solutions[reference.solution], "reference")
    rest = [test for test in problem.tests if test.name not in cases]
    with session.pool.in_order(
        lambda w, test: judge_case(w, executable, rules, test), rest
    ) as results:
        unheld = {test.name: case for test, case in results}
    findings = []
    for name, case in (cases | unheld).items():
        if case.verdict in (Verdict.WA, Verdict.PE):
            findings.append(f"the reference disagrees with the answer of '{name}': {case.detail}")
        elif case.verdict.failed and name in unheld:
            findings.append(f"the reference gets {case.verdict} on '{name}': {case.detail}")
    return findings
