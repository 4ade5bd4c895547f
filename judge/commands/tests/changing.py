"""Renames, removes and answers stored tests. Each is one change, which can be undone."""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.checkers import excerpts
from judge.commands.tests.undo_messages import describe_undo
from judge.engine.worker import Worker
from judge.files import changes, pairing, store, testfiles, text
from judge.files.checks import check_input_file
from judge.files.versions import TestVersions
from judge.judging.adding import (
    ANSWER_PREVIEW_LINES,
    change_summary,
    no_reference_error,
    require_writable,
)
from judge.judging.candidates import Candidate, CandidateChecker, IllegalInput, make_candidate
from judge.judging.problem import BuiltProblem
from judge.judging.resolve.selection import name_without_group
from judge.model.errors import UsageError
from judge.model.problem import Problem, TestCase, TestPlace
from judge.model.results import Difference, Excerpt
from judge.model.translation import translate
from judge.model.words import natural_key, some_of


class NewAnswer(NamedTuple):
    """An answer that replaces the old answer of a test, or fills in a missing one."""

    test: TestCase  # This still has the old answer.
    file: Path
    first_lines: Excerpt
    difference: Difference | None = None  # Its `expected` side is the new answer.


class ChangeResult(NamedTuple):
    """What a command did to the stored tests."""

    message: str
    test_names: list[str]
    new_answers: tuple[NewAnswer, ...] = ()
    can_be_undone: bool = True  # This is False if nothing was written.
    notes: tuple[str, ...] = ()


def rename_test(built: BuiltProblem, test: TestCase, new_name: str) -> ChangeResult:
    """Rename a test. `new_name` includes the group, and if it ends in / only the group changes."""
    problem = built.problem
    group, _, name = new_name.rpartition("/")
    name = name or name_without_group(test)
    store.check_test_name(name)
    store.check_group_name(group or None)
    renamed = problem.new_test(test.input, test.answer, name, group)
    if renamed.name == test.name:
        raise UsageError(translate("The test is called '{name}' already.", name=test.name))
    # A validator may have other rules for another group.
    if group != test.group and (reason := built.validate(built.session.pool.worker, renamed)):
        raise IllegalInput(
            translate(
                "The validator rejects the test as '{name}': {reason}",
                name=renamed.name,
                reason=reason,
            )
        )
    with store.locked(require_writable(problem, test), problem.tests) as test_store:
        test_store.remove(test)
        final_name = test_store.add(renamed.name, True, test.input, test.answer)
        test_store.commit(f"renaming {test.name} to {final_name}", moves_files=True)
    return ChangeResult(
        translate("Renamed {old} to {new}.", old=test.name, new=final_name), [final_name]
    )


def remove_tests(problem: Problem, tests: list[TestCase]) -> ChangeResult:
    """Remove the files of these tests."""
    names = [test.name for test in tests]
    with store.locked(require_writable(problem, *tests), problem.tests) as test_store:
        for test in tests:
            test_store.remove(test)
        test_store.commit(change_summary("removing", names))
    return ChangeResult(translate("Removed {names}.", names=some_of(names)), names)


def undo_last_change(place: TestPlace) -> ChangeResult:
    """Undo the last change to a folder of tests. If that change was an undo, this is a redo."""
    folder = Path(os.path.abspath(place.folder))
    with changes.locked(folder, writing=True):
        tests_before = _read_stored_tests(place)
        change = changes.undo(folder)
        tests_after = _read_stored_tests(place)
    changed_files = {folder / path for path in (*change.added, *change.removed)}
    changed_names = {
        test.name
        for test in (*tests_before, *tests_after)
        if test.input in changed_files or test.answer in changed_files
    }
    names = sorted(changed_names, key=natural_key)
    return ChangeResult(describe_undo(change), names)


def _read_stored_tests(place: TestPlace) -> list[TestCase]:
    paths = testfiles.list_files(place.folder, deep=place.has_groups)
    return pairing.pair_files(place.folder, paths).tests


def replace_answers(
    built: BuiltProblem, tests: list[TestCase], answer_file: Path | None, force: bool
) -> ChangeResult:
    """Replace the answers of tests with the reference's, or that of one test with `answer_file`.

    The reference replaces only an answer that is missing, or that the checker rejects.
    """
    problem = built.problem
    require_writable(problem)
    if problem.interactor:
        raise UsageError(
            translate("{problem} is interactive, so its tests need no answers.", problem=problem.id)
        )
    if answer_file and len(tests) != 1:
        raise UsageError(translate("--output is the answer of one test; name that test."))
    if not answer_file and not built.reference:
        raise no_reference_error(problem)

    versions = TestVersions(tests)
    new_answers = _find_new_answers(built, tests, answer_file, force)
    changed_tests = [new_answer.test for new_answer in new_answers]
    names = [test.name for test in changed_tests]
    with store.locked(require_writable(problem, *changed_tests), problem.tests) as test_store:
        versions.require_unchanged()
        for new_answer in new_answers:
            test_store.replace(new_answer.test, None, new_answer.file)
        test_store.commit(change_summary("answering", names))
    if not new_answers:
        return ChangeResult(translate("No answer needed changing."), [], can_be_undone=False)
    note = "" if answer_file else built.unproven_reference_note
    message = translate("Wrote the answer of {names}.", names=some_of(names))
    return ChangeResult(message, names, new_answers, notes=(note,) if note else ())


def _find_new_answers(
    built: BuiltProblem, tests: list[TestCase], answer_file: Path | None, force: bool
) -> tuple[NewAnswer, ...]:
    """Answer the tests on all jobs, and return the answers that should replace the old ones."""
    checker = CandidateChecker(built, force, with_solutions=False)
    answer_file = check_input_file(answer_file) if answer_file else None
    candidates = [
        make_candidate(built, test.input, answer_file, label=test.name, name=test.name)
        for test in tests
    ]

    def answer(worker: Worker, pair: tuple[TestCase, Candidate]) -> NewAnswer | None:
        old_test, candidate = pair
        new_test = checker.validate_and_answer(worker, candidate).test
        return _compare_answers(built, worker, old_test, new_test, is_given=bool(answer_file))

    answers = built.session.map(
        translate("Answering"), answer, list(zip(tests, candidates, strict=True))
    )
    return tuple(new_answer for new_answer in answers if new_answer)


def _compare_answers(
    built: BuiltProblem, worker: Worker, old_test: TestCase, new_test: TestCase, is_given: bool
) -> NewAnswer | None:
    """Return the new answer if it should replace the old one. `is_given` means the user gave it."""
    assert new_test.answer
    first_lines = excerpts.start_of(new_test.answer, lines=ANSWER_PREVIEW_LINES)
    new_answer = NewAnswer(old_test, new_test.answer, first_lines)
    if not old_test.answer:
        return new_answer
    binary = built.problem.binary
    old_answer = text.cleaned(old_test.answer, worker.file("old"), binary)
    if text.fingerprint(old_answer, binary) == text.fingerprint(new_test.answer, binary):
        return None
    check = built.check(worker, replace(new_test, overrides=old_test.overrides), old_answer)
    if is_given or check.verdict.failed:
        return new_answer._replace(difference=check.difference)
    return None
