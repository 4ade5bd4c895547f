"""What `import judge` offers. The functions print nothing, and leave no process behind."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from judge.model.results import Submission
from judge.workflows import compare as comparing
from judge.workflows import stress as stressing
from judge.workflows import submit as submitting
from judge.workflows.compare import CompareResult
from judge.workflows.locate import find_problem
from judge.workflows.options import Options
from judge.workflows.stress import StressResult
from judge.workflows.workbench import Workbench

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


def _workbench(settings: Settings) -> Workbench:
    values: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    for name, value in values.items():
        if name in _PATHS or isinstance(value, os.PathLike):
            values[name] = Path(value) if name in _PATHS else os.fspath(value)
    return Workbench(Options(**values))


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
    with _workbench(settings) as bench:
        result = submitting.submit(bench, _text(problem), os.fspath(solution), names, fail_fast)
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
    with _workbench(settings) as bench:
        result = comparing.compare(bench, _text(problem), names, seconds, count)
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
    with _workbench(settings) as bench:
        found = find_problem(bench, _text(problem), os.fspath(solution), needs_tests=False)
        result = stressing.stress(bench, found, os.fspath(solution), plan)
    _unless_interrupted(result.interrupted)
    return result
