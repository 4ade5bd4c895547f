"""Makes a problem for a solution that belongs to none, from the tests and limits beside it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from judge.files import beside
from judge.files.pairing import FoundTests
from judge.languages.table import Languages
from judge.model.problem import MAX_MIB, MAX_SECONDS, NamedFiles, Problem

_CPH_FOLDER = ".cph"
_KNOWN_KEYS = ("format", "title", "url", "time_limit", "memory_limit", "input_file", "output_file")


def read_problem(
    solution: Path, languages: Languages, new_folder: Callable[[], Path], allow_empty: bool
) -> tuple[Problem, FoundTests]:
    """Return a problem without tests, and separately the tests that were found for the solution.

    Tests that the editor extension CPH has saved are written out to a temporary folder from
    `new_folder`. With `allow_empty`, finding no tests is not an error.
    """
    found, place = beside.read_beside(solution, languages.by_extension, allow_empty)
    problem = Problem(id="", test_place=place)
    cph_folder = solution.with_name(_CPH_FOLDER)
    if cph_folder.is_dir():
        from judge.files import cph

        if cph_file := cph.file_for(solution, cph_folder):
            found_in_cph, limits = cph.read(cph_file, new_folder)
            found.tests += found_in_cph.tests
            found.notes += found_in_cph.notes
            problem = problem._replace(limits=limits, settings_files=(cph_file,))
    return with_settings(problem, solution), found


def with_settings(problem: Problem, solution: Path) -> Problem:
    """Apply the settings file beside a solution, such as A.judge.toml, if there is one."""
    settings_file = beside.settings_file(solution)
    if not settings_file:
        return problem
    from judge.files.settings import Settings

    settings = Settings.load(settings_file)
    settings.check_format(required=False)
    settings.allow_only(_KNOWN_KEYS)
    return problem._replace(
        files=NamedFiles(settings.file_name("input_file"), settings.file_name("output_file")),
        limits=replace(
            problem.limits,
            time=settings.number("time_limit", problem.limits.time, MAX_SECONDS),
            memory=settings.number("memory_limit", problem.limits.memory, MAX_MIB),
        ),
        settings_files=(*problem.settings_files, settings_file),
    )
