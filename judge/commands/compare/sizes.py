"""Tests of growing size, from the problem's generator."""

import re
from collections.abc import Sequence

from judge.commands.compare.solutions import stated_accepted
from judge.engine import tools
from judge.engine.case import Rules
from judge.files import text
from judge.judging.locate import listed_solution
from judge.judging.probe import Reference, ReferenceFailed
from judge.judging.session import Session
from judge.model.errors import UsageError
from judge.model.events import Progress
from judge.model.problem import Problem, TestCase, Tool

_MAX_IN_A_RANGE = 10
_REFERENCE_SECONDS = 30


def parse_sizes(written: str) -> list[int]:
    """`3..7` or `10,100,1000`. A long range is thinned to sizes that grow by an even factor."""
    if re.fullmatch(r"[0-9]{1,18}(,[0-9]{1,18})*", written):
        return [int(size) for size in written.split(",")]
    match = re.fullmatch(r"([0-9]{1,18})\.\.([0-9]{1,18})", written)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise UsageError(
            f"--sizes takes a rising range from 1 up, such as 3..7, or a list such as 10,100;"
            f" not '{written}'."
        )
    first, last = int(match[1]), int(match[2])
    if last - first < _MAX_IN_A_RANGE:
        return list(range(first, last + 1))
    steps = _MAX_IN_A_RANGE - 1
    return sorted({last, *(round(first * (last / first) ** (n / steps)) for n in range(steps))})


def require_generator(session: Session, problem: Problem, sizes: Sequence[int]) -> None:
    if not sizes or min(sizes) < 1:
        raise UsageError("--sizes needs at least one size, and each must be 1 or more.")
    if session.options.tests or session.options.group:
        raise UsageError("--sizes makes its own tests, so it can't go with --tests or --group.")
    if not problem.generator:
        lacking = f"{problem.id} has none" if problem.id else "no problem was named"
        raise UsageError(f"--sizes needs a problem's generator, and {lacking}.")
    if not problem.interactor and not _reference_name(problem):
        raise UsageError(
            f"--sizes needs answers for new inputs; set 'reference' in {problem.id}'s problem.toml."
        )


def _reference_name(problem: Problem) -> str | None:
    return problem.reference or next(iter(stated_accepted(problem)), None)


def generate_tests(
    session: Session,
    problem: Problem,
    rules: Rules,
    sizes: Sequence[int],
    seed: int,
    notes: list[str],
) -> dict[int, TestCase]:
    """One test for each size, with the reference's answer."""
    assert problem.generator
    generator = session.build_tool(Tool(problem.generator), "generator", problem)
    reference = None
    if not problem.interactor and (name := _reference_name(problem)):
        executable = session.build_trusted(listed_solution(problem, name, "reference"), "reference")
        reference = Reference.of(executable, rules, _REFERENCE_SECONDS)
    worker, folder = session.pool.worker, session.temporary()
    tests: dict[int, TestCase] = {}
    first_with: dict[str, int] = {}
    repeats = []
    for done, size in enumerate(sorted(set(sizes))):
        session.listen(Progress("Generating", done, len(sizes), f"size {size}"))
        path = folder / f"{size}.in"
        tools.generate(worker, generator, seed, size, path)
        if first_with.setdefault(text.fingerprint(path, problem.binary), size) != size:
            repeats.append(str(size))
            continue
        try:
            answer = reference.answer(worker, path, folder / f"{size}.out") if reference else None
        except ReferenceFailed as error:
            if not tests:
                raise
            notes.append(f"Sizes from {size} up are left out, for want of answers. {error}.")
            break
        tests[size] = TestCase(f"size {size}", path, answer)
    if repeats:
        notes.append(
            f"Left out, as the generator repeats a smaller size's input: {', '.join(repeats)}."
        )
    return tests
