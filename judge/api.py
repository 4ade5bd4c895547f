"""What `import judge` offers. The functions print nothing, and leave no process behind."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from judge.commands.compare import compare as comparing
from judge.commands.compare.results import CompareResult
from judge.commands.stress import stress as stressing
from judge.commands.stress.stress import StressResult
from judge.commands.submit import submit as submitting
from judge.judging.locate import find_problem
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.results import Submission

Name = str | os.PathLike[str]
_PATHS = ("root", "tests", "interactor", "validator")


class Settings(TypedDict, total=False):
    """Keyword arguments, each the command-line flag of the same name."""

    root: Name
    tests: Name
    group: str
    time_limit: float
    memory_limit: float
    output_limit: float
    checker: Name
    float_tolerance: float
    interactor: Name
    validator: Name
    binary: bool
    language: str
    python: Name
    sanitize: bool
    isolate: bool
    jobs: int


def _session(settings: Settings) -> Session:
    values: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    for name, value in values.items():
        if name in _PATHS or isinstance(value, os.PathLike):
            values[name] = Path(value) if name in _PATHS else os.fspath(value)
    return Session(Options(**values))


def _text(name: Name | None) -> str | None:
    return None if name is None else os.fspath(name)


def _unless_interrupted(interrupted: bool) -> None:
    if interrupted:
        raise KeyboardInterrupt


def submit(
    problem: Name | None,
    solution: Name,
    *,
    only: Sequence[str] = (),
    fail_fast: bool = False,
    **settings: Unpack[Settings],
) -> Submission:
    """Judges a solution, on the tests named in `only` if there are any.

    CE and JE are verdicts here, not exceptions.
    """
    names = [only] if isinstance(only, str) else only
    with _session(settings) as session:
        result = submitting.submit(session, _text(problem), os.fspath(solution), names, fail_fast)
    _unless_interrupted(result.interrupted)
    return result


def compare(
    problem: Name | None,
    *solutions: Name,
    seconds: float = 10,
    count: bool = False,
    **settings: Unpack[Settings],
) -> CompareResult:
    """Times the solutions, or else the problem's ladder. The first is the baseline."""
    names = [os.fspath(solution) for solution in solutions]
    with _session(settings) as session:
        result = comparing.compare(session, _text(problem), names, seconds, count)
    _unless_interrupted(result.interrupted)
    return result


def stress(
    problem: Name | None,
    solution: Name,
    *,
    against: Name | None = None,
    generator: Name | None = None,
    seconds: float = 10,
    seed: int = 1,
    **settings: Unpack[Settings],
) -> StressResult:
    """Searches for an input on which the solution fails, and shrinks it."""
    plan = stressing.Plan(_text(against), Path(generator) if generator else None, seconds, seed)
    with _session(settings) as session:
        found = find_problem(session, _text(problem), os.fspath(solution), needs_tests=False)
        result = stressing.stress(session, found, os.fspath(solution), plan)
    _unless_interrupted(result.interrupted)
    return result
