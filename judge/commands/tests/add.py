"""Where new tests come from: one input, the generator, or a folder or zip."""

import re
from collections.abc import Callable
from pathlib import Path

from judge.engine import tools
from judge.engine.pool import Worker
from judge.files import checks, naming, store, testfiles, text
from judge.judging.adding import AddResult, add_tests
from judge.judging.candidates import Candidate, IllegalInput
from judge.judging.locate import require_sound_files
from judge.judging.options import require_positive
from judge.judging.session import Session
from judge.model.errors import JudgeError, UsageError
from judge.model.events import Progress
from judge.model.problem import Problem, Tool


def _grouped(group: str | None, name: str) -> str:
    return f"{group}/{name}" if group else name


def add(
    session: Session,
    problem: Problem,
    given: Path,
    answer: Path | None = None,
    name: str | None = None,
    force: bool = False,
    ask_for_answer: Callable[[], Path] | None = None,
    stem: str = "added",
) -> AddResult:
    """Without `name`, the test gets a free one that starts with `stem`."""
    group, folder = session.options.group, session.temporary()
    given = text.cleaned(checks.check_input_file(given), folder / "input", problem.binary)
    if answer:
        answer = text.cleaned(checks.check_input_file(answer), folder / "answer", problem.binary)
    if not force and not given.stat().st_size:
        raise UsageError("The input is empty; --force adds it all the same.")
    wanted = _grouped(group, name or store.tidy_name(stem))

    def ask() -> Path:
        if not ask_for_answer:
            raise UsageError(
                f"{problem.id} has no reference solution; give the answer with --output."
            )
        return text.cleaned(ask_for_answer(), folder / "answer", problem.binary)

    candidate = Candidate("the input", wanted, given, answer)
    admission = add_tests(session, problem, [candidate], force, ask, exact_names=name is not None)
    if admission.duplicates:
        raise UsageError(
            f"This input is already there, as the test '{admission.duplicates['the input']}'."
        )
    return admission


def generate(
    session: Session, problem: Problem, count: int, seed: int | None, size: int | None
) -> AddResult:
    """Without `seed`, it goes on from the last seed that a test is named after."""
    require_positive("--count", count, checks.MAX_TESTS)
    if not problem.generator:
        raise UsageError(f"{problem.id} has no generator; add problems/{problem.id}/generator.py.")
    if not problem.reference and not problem.interactor:
        raise UsageError(f"{problem.id} names no reference solution to answer generated inputs.")
    generator = session.build_tool(Tool(problem.generator), "generator", problem)
    if seed is None:
        used = (re.search(r"\bseed-(\d+)$", test.name) for test in problem.tests)
        seed = 1 + max((int(match[1]) for match in used if match), default=0)
    folder, prefix = session.temporary(), "" if size is None else f"size-{size}-"

    def make(worker: Worker, seed: int) -> Candidate:
        path = folder / str(seed)
        tools.generate(worker, generator, seed, size, path)
        name = _grouped(session.options.group, f"{prefix}seed-{seed}")
        return Candidate(
            f"the input of seed {seed}",
            name,
            text.cleaned(path, folder / f"{seed}.clean", problem.binary),
        )

    candidates = []
    with session.pool.in_order(make, range(seed, seed + count)) as results:
        for _, candidate in results:
            candidates.append(candidate)
            session.listen(Progress("Generating", len(candidates), count))
    try:
        return add_tests(session, problem, candidates)
    except IllegalInput as error:
        if size is not None:  # the user may have asked for too much
            raise
        raise JudgeError(f"The generator is at fault. {error}") from None


def import_tests(session: Session, problem: Problem, source: Path, force: bool) -> AddResult:
    found = testfiles.read_tests(source, session.temporary)
    # Where no input has an answer, the reference gives them. Where only some do, one is lost.
    answerable = problem.reference and not any(test.answer for test in found.tests)
    lenient = answerable or problem.interactor
    require_sound_files(found.faults if lenient else found.faults_with_answers_needed())
    if not found.tests:
        raise UsageError(f"No tests were found in {source}; {naming.EXAMPLE}.")
    folder = session.temporary()
    candidates = [
        Candidate(
            f"test '{test.name}'",
            _grouped(session.options.group, store.tidy_name(test.name)),
            text.cleaned(test.input, folder / f"{number}.in", problem.binary),
            test.answer and text.cleaned(test.answer, folder / f"{number}.out", problem.binary),
        )
        for number, test in enumerate(found.tests)
    ]
    return add_tests(session, problem, candidates, force)
