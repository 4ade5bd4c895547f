"""Adds tests. `add`, `gen`, `import` and `stress --save` all go through `admit`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.engine import tools
from judge.engine.pool import Worker
from judge.formats import naming, store, testfiles, text
from judge.model.errors import JudgeError, UsageError
from judge.model.events import Progress
from judge.model.problem import Problem, TestCase, Tool
from judge.model.results import CaseResult
from judge.workflows.intake import Candidate, IllegalInput, Intake
from judge.workflows.locate import require_sound_files
from judge.workflows.options import require_positive
from judge.workflows.workbench import Workbench


@dataclass
class Admission:
    problem: str
    added: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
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


def _grouped(group: str | None, name: str) -> str:
    return f"{group}/{name}" if group else name


def _clean(problem: Problem, path: Path, spare: Path) -> Path:
    return path if problem.binary else text.cleaned(path, spare)


def add(
    bench: Workbench,
    problem: Problem,
    given: Path,
    answer: Path | None = None,
    name: str | None = None,
    force: bool = False,
    ask_for_answer: Callable[[], Path] | None = None,
    stem: str = "added",
) -> Admission:
    """Without `name`, the test gets a free one that starts with `stem`."""
    group, folder = bench.options.group, bench.temporary()
    given = _clean(problem, testfiles.check_input_file(given), folder / "input")
    if answer:
        answer = _clean(problem, testfiles.check_input_file(answer), folder / "answer")
    if not force and not given.stat().st_size:
        raise UsageError("The input is empty; --force adds it all the same.")
    wanted = _grouped(group, name or store.tidy_name(stem))

    def ask() -> Path:
        if not ask_for_answer:
            raise UsageError(
                f"{problem.id} has no reference solution; give the answer with --output."
            )
        return _clean(problem, ask_for_answer(), folder / "answer")

    candidate = Candidate("the input", wanted, given, answer)
    admission = admit(bench, problem, [candidate], force, ask, exact_names=name is not None)
    if admission.duplicates:
        raise UsageError(
            f"This input is already there, as the test '{admission.duplicates['the input']}'."
        )
    return admission


def generate(
    bench: Workbench, problem: Problem, count: int, seed: int | None, size: int | None
) -> Admission:
    """Without `seed`, it goes on from the last seed that a test is named after."""
    require_positive("--count", count, testfiles.MOST_TESTS)
    if not problem.generator:
        raise UsageError(f"{problem.id} has no generator; add problems/{problem.id}/generator.py.")
    if not problem.reference and not problem.interactor:
        raise UsageError(f"{problem.id} names no reference solution to answer generated inputs.")
    generator = bench.build_tool(Tool(problem.generator), "generator", problem)
    if seed is None:
        used = (re.search(r"\bseed-(\d+)$", test.name) for test in problem.tests)
        seed = 1 + max((int(match[1]) for match in used if match), default=0)
    folder, prefix = bench.temporary(), "" if size is None else f"size-{size}-"

    def make(worker: Worker, seed: int) -> Candidate:
        path = folder / str(seed)
        tools.generate(worker, generator, seed, size, path)
        name = _grouped(bench.options.group, f"{prefix}seed-{seed}")
        return Candidate(
            f"the input of seed {seed}", name, _clean(problem, path, folder / f"{seed}.clean")
        )

    candidates = []
    with bench.pool.in_order(make, range(seed, seed + count)) as results:
        for _, candidate in results:
            candidates.append(candidate)
            bench.listen(Progress("Generating", len(candidates), count))
    try:
        return admit(bench, problem, candidates)
    except IllegalInput as error:
        if size is not None:  # the user may have asked for too much
            raise
        raise JudgeError(f"The generator is at fault. {error}") from None


def import_tests(bench: Workbench, problem: Problem, source: Path, force: bool) -> Admission:
    found = testfiles.read_tests(source, bench.temporary)
    # Where no input has an answer, the reference gives them. Where only some do, one is lost.
    answerable = problem.reference and not any(test.answer for test in found.tests)
    lenient = answerable or problem.interactor
    require_sound_files(found.faults if lenient else found.faults_with_answers_needed())
    if not found.tests:
        raise UsageError(f"No tests were found in {source}; {naming.EXAMPLE}.")
    folder = bench.temporary()
    candidates = [
        Candidate(
            f"test '{test.name}'",
            _grouped(bench.options.group, store.tidy_name(test.name)),
            _clean(problem, test.input, folder / f"{number}.in"),
            test.answer and _clean(problem, test.answer, folder / f"{number}.out"),
        )
        for number, test in enumerate(found.tests)
    ]
    return admit(bench, problem, candidates, force)


def admit(
    bench: Workbench,
    problem: Problem,
    candidates: Sequence[Candidate],
    force: bool = False,
    ask_for_answer: Callable[[], Path] | None = None,
    exact_names: bool = False,
) -> Admission:
    """Duplicates are passed over. If any other candidate is refused, none is written."""
    folder = require_writable(problem)
    admission = Admission(problem.id)
    known: dict[str, str] = {}
    _learn(known, problem.tests, problem)
    fresh = {}
    for candidate in candidates:
        fingerprint = text.fingerprint(candidate.input, problem.binary)
        if twin := known.get(fingerprint):
            admission.duplicates[candidate.label] = twin
        else:
            known[fingerprint], fresh[fingerprint] = candidate.name, candidate
    if not fresh:
        return admission
    intake = Intake(bench, problem, force)
    answered = _answer_all(bench, intake, list(fresh.values()), ask_for_answer)
    _try_solutions(bench, intake, answered, admission)

    with store.locked(folder) as shelf:
        arrivals: dict[str, str] = {}  # of another judge, while we worked
        seen = {test.input for test in problem.tests}
        _learn(arrivals, [test for test in shelf.tests if test.input not in seen], problem)
        names = {}
        for fingerprint, candidate in zip(fresh, answered, strict=True):
            if twin := arrivals.get(fingerprint):
                admission.duplicates[candidate.label] = twin
            elif exact_names and not shelf.is_free(candidate.name):
                raise UsageError(
                    f"There is a test '{candidate.name}' already; choose another name."
                )
            else:
                names[candidate] = shelf.reserve(candidate.name)
        if len(shelf.tests) + len(names) > testfiles.MOST_TESTS:
            raise UsageError(f"That would pass the limit of {testfiles.MOST_TESTS:,} tests.")
        shelf.put([(name, c.input, c.answer) for c, name in names.items()])
    final = {candidate.name: name for candidate, name in names.items()}
    admission.added = list(names.values())
    for candidate, name in names.items():
        admission.files += [
            folder / f"{name}{end}" for end in (".in", ".out")[: 1 + bool(candidate.answer)]
        ]
    for solution, case in admission.breaks.items():
        case = admission.breaks[solution] = replace(case, name=final.get(case.name, case.name))
        optional = case.name.startswith(tuple(f"{group}/" for group in problem.optional_groups))
        if intake.trusts(solution) and not optional:
            admission.notes.append(
                f"{solution} is stated AC and gets {case.verdict} on '{case.name}', so its"
                " expectation no longer holds."
            )
    admission.notes += intake.notes
    return admission


def _learn(known: dict[str, str], tests: Sequence[TestCase], problem: Problem) -> None:
    for test in tests:
        known.setdefault(text.fingerprint(test.input, problem.binary), test.name)


def _answer_all(
    bench: Workbench,
    intake: Intake,
    candidates: list[Candidate],
    ask_for_answer: Callable[[], Path] | None,
) -> list[Candidate]:
    def answer(worker: Worker, numbered: tuple[int, Candidate]) -> Candidate:
        intake.validate(worker, numbered[1])
        return intake.answered(worker, numbered[1], numbered[0])

    answered = []
    with bench.pool.in_order(answer, enumerate(candidates)) as results:
        for _, candidate in results:
            answered.append(candidate)
            bench.listen(Progress("Validating and answering", len(answered), len(candidates)))
    if intake.needs_answer and ask_for_answer:
        return [c if c.answer else replace(c, answer=ask_for_answer()) for c in answered]
    return answered


def _try_solutions(
    bench: Workbench, intake: Intake, candidates: list[Candidate], admission: Admission
) -> None:
    """A solution that is not trusted has nothing more to show once it has failed."""
    total = len(candidates) * len(intake.solutions)
    runs = ((candidate, name) for candidate in candidates for name in intake.solutions)
    broken: dict[str, int] = {}

    def attempt(worker: Worker, run: tuple[int, tuple[Candidate, str]]) -> CaseResult | None:
        number, (candidate, name) = run
        if broken.get(name, total) < number and not intake.trusts(name):
            return None
        result = intake.try_solution(worker, candidate, name)
        if result.verdict.failed:
            broken.setdefault(name, number)
        return result

    with bench.pool.in_order(attempt, enumerate(runs)) as results:
        for (number, (_, name)), result in results:
            bench.listen(Progress("Trying the solutions", number + 1, total, name))
            if result and result.verdict.failed:
                admission.breaks.setdefault(name, result)
    admission.passing = [name for name in intake.solutions if name not in admission.breaks]
