"""Gives a problem tests from elsewhere: from --tests, or from beside the solution."""

import os
from pathlib import Path

from judge import system
from judge.files import pairing, testfiles
from judge.files.checks import shown
from judge.formats.registry import DATA_FORMATS, FORMATS, Format, format_of
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.errors import UsageError
from judge.model.problem import Comparison, Problem, TestPlace
from judge.model.translation import translate
from judge.model.words import join_sentences

_USUAL_CHECKER_NAMES = ("checker.cpp", "checker.cc", "chk.cpp", "chk.cc", "spj.cpp", "spj.cc")
# A package's settings file is looked for in this many folders above a test's input.
_MAX_DEPTH_IN_PACKAGE = 4


def with_given_tests(
    session: Session, problem: Problem, options: Options, allow_empty: bool
) -> Problem:
    """Return the problem with the tests of --tests in place of its own.

    With `allow_empty`, finding no tests is not an error.
    """
    assert options.tests
    path = Path(os.path.abspath(options.tests))
    problem = problem._replace(
        optional_groups=(),
        scoring=None,
        test_place=None if path.is_file() else TestPlace(path, is_arranged_by_user=True),
        why_read_only=translate(
            "The tests in {path} can't be changed; unpack it first.", path=options.tests
        ),
    )
    if package := read_package(session, path, DATA_FORMATS):
        return _with_tests_of_package(problem, package)

    if allow_empty and not os.path.lexists(path):
        found = pairing.FoundTests()
    else:
        settings_files = [name for known in FORMATS for name in known.settings_files]
        also_unpacked = [*settings_files, *_USUAL_CHECKER_NAMES]
        found = testfiles.read_tests(options.tests, session.new_folder, also_unpacked)
    if not allow_empty:
        message = no_tests_message(options.tests)
        if path.is_dir():
            command = system.command_line(["judge", "add", "--tests", str(options.tests)])
            advice = translate("Add one with `{command}`.", command=command)
            message = join_sentences(message, advice)
        require_any_test(found, message)
    if not problem.checker and not options.checker:
        found.notes += _notes_on_unused_checkers(found)
    return with_found_tests(problem, found, options)


def read_package(session: Session, path: Path, formats: tuple[Format, ...]) -> Problem | None:
    """Read a folder or a zip as a problem. Return None if it is in none of these formats."""
    if os.path.isfile(path):
        from judge.formats.zipped import read_zip

        return read_zip(path, formats, session.languages, session.new_folder)
    package_format = format_of(path, formats)
    return package_format.read(path, session.languages) if package_format else None


def no_tests_message(path: Path) -> str:
    """Say that a folder or a zip has no tests, and what a test is."""
    return translate(
        "No tests were found in {path}; a test is a pair of files, such as 1.in and 1.out.",
        path=path,
    )


def require_any_test(found: pairing.FoundTests, message: str) -> None:
    """Raise UsageError with this message if no test was found, not even a faulty one."""
    if not found.tests and not found.faults:
        raise UsageError(join_sentences(message, *found.notes))


def with_found_tests(problem: Problem, found: pairing.FoundTests, options: Options) -> Problem:
    """Return the problem with these tests, and with their faults and notes."""
    is_interactive = problem.interactor or options.interactor
    faults = found.faults if is_interactive else found.faults_with_answers_needed()
    notes = (*problem.notes, *found.notes)
    if not problem.id:
        notes += _notes_on_enclosing_packages(found)
    tests = tuple(
        # A test that CPH keeps brings its own way of comparing outputs.
        test if test.overrides.comparison else problem.new_test(test.input, test.answer, test.name)
        for test in found.tests
    )
    return problem._replace(
        tests=tests, test_faults=tuple(faults), tests_left_out=tuple(found.left_out), notes=notes
    )


def _with_tests_of_package(problem: Problem, package: Problem) -> Problem:
    """Return the problem with the tests of another judge's package, and with their settings."""
    package_sets_checking = package.checker or package.comparison != Comparison()
    source_of_checking = package if package_sets_checking else problem
    return problem._replace(
        tests=package.tests,
        test_faults=package.test_faults,
        overrides_by_group={},
        limits=package.limits,
        derived_limit=None,
        comparison=source_of_checking.comparison,
        checker=source_of_checking.checker,
        interactor=package.interactor or problem.interactor,
        validators=package.validators or problem.validators,
        files=package.files,
        scoring=package.scoring,
        settings_files=problem.settings_files + package.settings_files,
        notes=problem.notes + package.notes,
        why_unsupported=package.why_unsupported or problem.why_unsupported,
    )


def _notes_on_unused_checkers(found: pairing.FoundTests) -> list[str]:
    """Return a note for each file beside the tests that has the name of a checker."""
    if not found.tests:
        return []
    paths = (found.tests[0].input.with_name(name) for name in _USUAL_CHECKER_NAMES)
    return [
        translate(
            "{path} is not used; if it is the checker, give it to --checker.", path=shown(path)
        )
        for path in paths
        if os.path.isfile(path)
    ]


def _notes_on_enclosing_packages(found: pairing.FoundTests) -> tuple[str, ...]:
    """Return a note if the tests lie inside a package, whose settings were not read."""
    if not found.tests:
        return ()
    folders = found.tests[0].input.parents[:_MAX_DEPTH_IN_PACKAGE]
    return tuple(
        translate(
            "These tests are part of the problem in {folder}. Its limits, checker and points were"
            " not used. To use them, give that folder as the problem.",
            folder=shown(folder),
        )
        for folder in folders
        if any(known.has_settings(folder) for known in FORMATS)
    )
