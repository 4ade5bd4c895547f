"""The problem of a solution that has none: the tests and the limits that lie beside it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from judge.files import beside, cph
from judge.files.settings import Settings
from judge.files.testfiles import FoundTests
from judge.languages.table import Languages
from judge.model.problem import MAX_MIB, MAX_SECONDS, NamedFiles, Problem

_KEYS = ("format", "title", "url", "time_limit", "memory_limit", "input_file", "output_file")


def read_problem(
    solution: Path, languages: Languages, temporary: Callable[[], Path], may_have_none: bool
) -> tuple[Problem, FoundTests]:
    """Gives the problem without its tests, and those as they were found."""
    found = beside.read_beside(solution, languages.by_extension, may_have_none)
    problem = Problem("", test_place=beside.place_of(solution, found.tests))
    if file := cph.file_for(solution):
        kept, limits = cph.read(file, temporary)
        found.tests += kept.tests
        found.notes += kept.notes
        problem = problem._replace(limits=limits, read_from=(file,))
    return with_settings(problem, solution), found


def with_settings(problem: Problem, solution: Path) -> Problem:
    if file := beside.settings_file(solution):
        settings, limits = Settings.load(file), problem.limits
        settings.check_format(required=False)
        settings.allow_only(_KEYS)
        files = NamedFiles(settings.file_name("input_file"), settings.file_name("output_file"))
        limits = replace(
            limits,
            time=settings.number("time_limit", limits.time, MAX_SECONDS),
            memory=settings.number("memory_limit", limits.memory, MAX_MIB),
        )
        problem = problem._replace(limits=limits, files=files, read_from=(*problem.read_from, file))
    return problem
