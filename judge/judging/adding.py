"""The one path by which candidates become stored tests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.checkers import excerpts
from judge.engine.pool import Worker
from judge.files import checks, store, text
from judge.judging.candidates import Candidate, CandidateChecker
from judge.judging.session import Session
from judge.model.errors import UsageError
from judge.model.events import Progress
from judge.model.problem import Problem, TestCase
from judge.model.results import CaseResult, Excerpt


@dataclass
class AddResult:
    problem: str
    added: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    answer: Excerpt | None = None  # its start, where there is one new test
    duplicates: dict[str, str] = field(default_factory=dict)  # label → the test that it repeats
    breaks: dict[str, CaseResult] = field(default_factory=dict)  # solution → a new test it fails
    passing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def require_writable(problem: Problem) -> Path:
    if problem.package:
        raise UsageError(f"{problem.id} is a Kattis package, which judge reads but doesn't change.")
    if not problem.id:
        raise UsageError("Tests are added to a problem; `judge new ID` makes one.")
    if not problem.test_folder:
        raise UsageError("The bundled problems are read-only; `judge init` makes a copy to change.")
    return problem.test_folder


def add_tests(
    session: Session,
    problem: Problem,
    candidates: Sequence[Candidate],
    force: bool = False,
    ask_for_answer: Callable[[], Path] | None = None,
    exact_names: bool = False,
) -> AddResult:
    """Duplicates are passed over. If any other candidate is refused, none is written."""
    folder = require_writable(problem)
    admission = AddResult(problem.id)
    known = _by_fingerprint(problem.tests, problem)
    fresh = {}
    for candidate in candidates:
        fingerprint = text.fingerprint(candidate.input, problem.binary)
        if twin := known.get(fingerprint):
            admission.duplicates[candidate.label] = twin
        else:
            known[fingerprint], fresh[fingerprint] = candidate.name, candidate
    if not fresh:
        return admission
    checker = CandidateChecker(session, problem, force)
    answered = _answer_all(session, checker, list(fresh.values()), ask_for_answer)
    _try_solutions(session, checker, answered, admission)

    names = _store(problem, dict(zip(fresh, answered, strict=True)), exact_names, admission)
    final = {candidate.name: name for candidate, name in names.items()}
    for candidate, name in names.items():
        admission.added.append(name)
        admission.files.append(folder / f"{name}.in")
        admission.files += [folder / f"{name}.out"] if candidate.answer else []
    if len(names) == 1 and (answer := next(iter(names)).answer):
        admission.answer = excerpts.start_of(answer, lines=4)
    for solution, case in admission.breaks.items():
        case = admission.breaks[solution] = replace(case, name=final.get(case.name, case.name))
        optional = case.name.startswith(tuple(f"{group}/" for group in problem.optional_groups))
        if checker.trusts(solution) and not optional:
            admission.notes.append(
                f"{solution} is stated AC and gets {case.verdict} on '{case.name}', so its"
                " expectation no longer holds."
            )
    admission.notes += checker.notes
    return admission


def _store(
    problem: Problem, candidates: dict[str, Candidate], exact_names: bool, admission: AddResult
) -> dict[Candidate, str]:
    """Writes the candidates, which are given by fingerprint, and returns the names they got."""
    with store.locked(require_writable(problem)) as test_store:
        seen = {test.input for test in problem.tests}
        arrivals = _by_fingerprint([t for t in test_store.tests if t.input not in seen], problem)
        names = {}
        for fingerprint, candidate in candidates.items():
            if twin := arrivals.get(fingerprint):  # another judge added it while we worked
                admission.duplicates[candidate.label] = twin
            elif exact_names and not test_store.is_free(candidate.name):
                raise UsageError(
                    f"There is a test '{candidate.name}' already; choose another name."
                )
            else:
                names[candidate] = test_store.reserve(candidate.name)
        if len(test_store.tests) + len(names) > checks.MAX_TESTS:
            raise UsageError(f"That would pass the limit of {checks.MAX_TESTS:,} tests.")
        test_store.put([(name, c.input, c.answer) for c, name in names.items()])
    return names


def _by_fingerprint(tests: Sequence[TestCase], problem: Problem) -> dict[str, str]:
    return {text.fingerprint(test.input, problem.binary): test.name for test in reversed(tests)}


def _answer_all(
    session: Session,
    checker: CandidateChecker,
    candidates: list[Candidate],
    ask_for_answer: Callable[[], Path] | None,
) -> list[Candidate]:
    def answer(worker: Worker, numbered: tuple[int, Candidate]) -> Candidate:
        checker.validate(worker, numbered[1])
        return checker.answered(worker, numbered[1], numbered[0])

    answered = []
    with session.pool.in_order(answer, enumerate(candidates)) as results:
        for _, candidate in results:
            answered.append(candidate)
            session.listen(Progress("Validating and answering", len(answered), len(candidates)))
    if checker.needs_answer and ask_for_answer:
        return [c if c.answer else replace(c, answer=ask_for_answer()) for c in answered]
    return answered


def _try_solutions(
    session: Session, checker: CandidateChecker, candidates: list[Candidate], admission: AddResult
) -> None:
    """A solution that is not trusted has nothing more to show once it has failed."""
    total = len(candidates) * len(checker.solutions)
    runs = ((candidate, name) for candidate in candidates for name in checker.solutions)
    broken: dict[str, int] = {}

    def attempt(worker: Worker, run: tuple[int, tuple[Candidate, str]]) -> CaseResult | None:
        number, (candidate, name) = run
        if broken.get(name, total) < number and not checker.trusts(name):
            return None
        result = checker.try_solution(worker, candidate, name)
        if result.verdict.failed:
            broken.setdefault(name, number)
        return result

    with session.pool.in_order(attempt, enumerate(runs)) as results:
        for (number, (_, name)), result in results:
            session.listen(Progress("Trying the solutions", number + 1, total, name))
            if result and result.verdict.failed:
                admission.breaks.setdefault(name, result)
    admission.passing = [name for name in checker.solutions if name not in admission.breaks]
