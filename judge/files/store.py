"""Adds, replaces and removes a folder's tests, and chooses the names of their files."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from judge import system
from judge.files import changes, naming, pairing, patterns, testfiles
from judge.files.checks import refuse_forbidden_name, shown
from judge.files.ownership import longest_name_at_start
from judge.files.patterns import FilePair
from judge.model.errors import UsageError
from judge.model.problem import ALL_GROUPS, TestCase, TestPlace
from judge.model.translation import translate
from judge.model.words import join_sentences

# Both limits are for one part of a name, between slashes. File systems allow 255 bytes.
_MAX_NAME_BYTES = 200
_MAX_TIDY_NAME_CHARACTERS = 50
_FALLBACK_NAME = "added"
_HOW_TO_NAME = translate("It must start and end with a letter or digit, and have no / or \\ in it.")


def is_usable(name: str) -> bool:
    """Return whether a test that is saved under this name would be read back under the same name.

    The name may include groups, as in "hard/big".
    """
    if not name.isprintable() or "\\" in name or name != name.strip():
        return False
    if system.forbids_name(f"{name}.in"):
        return False
    if not all(0 < len(part.encode()) <= _MAX_NAME_BYTES for part in name.split("/")):
        return False
    parsed = naming.read(f"{name}.in")
    return parsed is not None and parsed.name == name


def check_test_name(name: str | None) -> None:
    """Raise a UsageError if a name is given, and a test can't have it."""
    refuse_forbidden_name(name)
    if name is not None and ("/" in name or not is_usable(name)):
        raise UsageError(
            join_sentences(
                translate("'{name}' can't be the name of a test.", name=name), _HOW_TO_NAME
            )
        )


def check_group_name(group: str | None) -> None:
    """Raise a UsageError if a group is given, and a new test can't be put in it."""
    if group is None:
        return
    refuse_forbidden_name(group)
    if group == ALL_GROUPS or naming.is_role_folder(group):
        raise UsageError(
            translate(
                "'{name}' can't be the name of a group, as it has a meaning of its own.", name=group
            )
        )
    if not is_usable(f"{group}/x"):
        raise UsageError(
            join_sentences(
                translate("'{name}' can't be the name of a group.", name=group), _HOW_TO_NAME
            )
        )


def tidy_name(name: str) -> str:
    """Return a usable name for a test that is as close to this name as possible."""
    tidy = "/".join(_tidy_part(part) for part in name.split("/"))
    return tidy if is_usable(tidy) else _FALLBACK_NAME


def _tidy_part(part: str) -> str:
    characters = (char if char.isalnum() or char in "-_." else "-" for char in part)
    return "".join(characters).strip("-_.")[:_MAX_TIDY_NAME_CHARACTERS]


class TestStore:
    """A locked folder of tests. It collects changes, and `commit` writes them all together.

    `own_tests` are the problem's tests. The folder of a solution may also hold the tests of
    other problems, and a new test must not take their names.
    """

    def __init__(self, place: TestPlace, own_tests: Sequence[TestCase]) -> None:
        self._place = place
        self._folder = place.folder
        self._existing_paths = testfiles.list_files(place.folder, deep=place.has_groups)
        found = pairing.pair_files(place.folder, self._existing_paths)
        self.tests = [test for test in found.tests if test.name.startswith(place.prefix)]
        # These are in lower case, because some file systems ignore letter case.
        self._taken_names = {test.name.lower() for test in (*found.tests, *own_tests)}
        self._taken_names |= found.unpaired_names
        self._files_in_use = {path for test in found.tests for path in (test.input, test.answer)}
        self._examples_by_group = (
            self._collect_examples(own_tests) if place.is_arranged_by_user else {}
        )
        # The iterators are kept, so that adding many tests doesn't try the same names again.
        self._numbered_choices_by_group: dict[str, Iterator[FilePair]] = {}
        self._named_choices_by_name: dict[str, Iterator[FilePair]] = {}
        self._first_choice_by_name: dict[str, str] = {}
        # The change so far. Its paths are relative to the folder.
        self._files_to_copy_in: dict[str, Path] = {}
        self._paths_to_remove: dict[str, None] = {}  # This is a set that keeps its order.

    def add(self, name: str, exact: bool, input_file: Path, answer_file: Path | None) -> str:
        """Add a test, and return the name that it gets.

        With `exact`, a name that is taken is an error. Without it, the test may get any free name.
        """
        group, slash, base_name = name.rpartition("/")
        if group and not self._place.has_groups:
            raise UsageError(
                translate("Tests beside a solution have no groups; use --tests FOLDER.")
            )
        if not base_name.startswith(self._place.prefix):
            name = f"{group}{slash}{self._place.prefix}{base_name}"
        if exact:
            files = self._files_for_test(name, group)
            if not self._is_free(files):
                raise UsageError(
                    translate("There is a test '{name}' already; choose another name.", name=name)
                )
        else:
            files = self._choose_free_files(name, group)
        self._files_to_copy_in[files.input] = input_file
        if answer_file:
            self._files_to_copy_in[files.answer] = answer_file
        final_name = files.test_name or name
        if self._place.is_another_problems and self._place.is_another_problems(final_name):
            raise UsageError(
                translate(
                    "A test called '{name}' would belong to another source in the folder; choose"
                    " another name.",
                    name=final_name,
                )
            )
        self._taken_names.add(final_name.lower())
        return final_name

    def remove(self, test: TestCase) -> None:
        """Remove a test's files, and any second copy of one, such as 1.ans beside 1.out."""
        paths = [self._relative_path(path) for path in (test.input, test.answer) if path]
        for path in paths:
            if not os.path.lexists(self._folder / path):
                raise UsageError(
                    translate(
                        "{path} is gone, so nothing was changed.", path=shown(self._folder / path)
                    )
                )
        paths += self._spare_copies_by_name.get(test.name.lower(), [])
        self._paths_to_remove |= dict.fromkeys(paths)
        self._taken_names.discard(test.name.lower())

    def replace(self, test: TestCase, input_file: Path | None, answer_file: Path | None) -> None:
        """Replace a test's files.

        Without `input_file`, the test keeps its input. Without `answer_file`, it loses its answer.
        """
        self.remove(test)
        input_path = self._relative_path(test.input)
        if input_file:
            self._files_to_copy_in[input_path] = input_file
        else:
            del self._paths_to_remove[input_path]
        if answer_file:
            if test.answer:
                answer_path = self._relative_path(test.answer)
            else:
                answer_path = self._files_for_test(test.name, test.group).answer
            self._files_to_copy_in[answer_path] = answer_file

    def commit(self, summary: str, moves_files: bool = False) -> list[Path]:
        """Write everything as one change that can be undone, and return the new files.

        `moves_files` is as in `changes.apply`.
        """
        changes.apply(
            self._folder, summary, self._files_to_copy_in, self._paths_to_remove, moves_files
        )
        return sorted(self._folder / path for path in self._files_to_copy_in)

    def _relative_path(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def _collect_examples(self, tests: Sequence[TestCase]) -> dict[str, list[FilePair]]:
        """Return the files whose pattern of naming a new test can follow, by their group."""
        examples: dict[str, list[FilePair]] = {}
        for test in tests:
            if test.answer and test.input.is_relative_to(self._folder):
                files = FilePair(self._relative_path(test.input), self._relative_path(test.answer))
                examples.setdefault(test.group, []).append(files)
        return examples

    def _files_for_test(self, name: str, group: str) -> FilePair:
        """Name a test's files like the last test of its group, or else of the first group."""
        first_groups_examples = next(iter(self._examples_by_group.values()), [])
        examples = self._examples_by_group.get(group, first_groups_examples)
        return patterns.files_for_test(name, examples[-1] if examples else None)

    def _is_free(self, files: FilePair) -> bool:
        """Return whether a new test can have these files without meeting another test or file."""
        if str(files.test_name).lower() in self._taken_names:
            return False
        return not any(
            os.path.lexists(self._folder / path)
            for path in files
            if path not in self._paths_to_remove
        )

    def _choose_free_files(self, name: str, group: str) -> FilePair:
        """Return the files with the group's next free number, or else with a name like this one."""
        numbered = self._numbered_choices_by_group.setdefault(group, self._numbered_choices(group))
        named = self._named_choices_by_name.setdefault(name, self._named_choices(name, group))
        chosen = next(files for files in chain(numbered, named) if self._is_free(files))
        self._first_choice_by_name.setdefault(name, chosen.test_name or name)
        return chosen

    def _named_choices(self, name: str, group: str) -> Iterator[FilePair]:
        """Yield the files of the tests NAME, NAME-2, NAME-3 and so on.

        Once a test has been added for NAME, later numbers are put after the name that it got.
        """
        yield self._files_for_test(name, group)
        for number in count(2):
            start = self._first_choice_by_name.get(name, name)
            yield self._files_for_test(f"{start}-{number}", group)

    def _numbered_choices(self, group: str) -> Iterator[FilePair]:
        """Yield the files that continue the numbering of a group's tests, if it has a numbering."""
        prefix = self._place.prefix
        group_folder = f"{group}/" if group else ""
        examples = list(reversed(self._examples_by_group.get(group, [])))
        if prefix or (self._place.is_arranged_by_user and not examples):
            # A made-up test with the number 0 starts a new numbering at 1.
            examples.append(self._files_for_test(f"{group_folder}{prefix}0", group))
        for example in examples:
            for files in patterns.numbered_after(example):
                # After P1001 comes another problem's name, and after day1/a another group's.
                if not self._may_get_name(str(files.test_name), group):
                    break
                yield files

    def _may_get_name(self, name: str, group: str) -> bool:
        """Return whether a name that continues a numbering is right for a new test of the group."""
        group_of_name, _, base_name = name.rpartition("/")
        is_another_problems = self._place.is_another_problems
        if group_of_name != group:
            return False
        if not is_another_problems:
            return True
        own_problem = self._place.prefix.removesuffix("_").lower()
        if not own_problem:
            return base_name.isdecimal()
        is_own = bool(longest_name_at_start(base_name, {own_problem}))
        return is_own and not is_another_problems(name)

    @cached_property
    def _spare_copies_by_name(self) -> dict[str, list[str]]:
        """The files that are named for a test but not used by it, by the test's lower-case name."""
        copies: dict[str, list[str]] = {}
        for path in self._existing_paths:
            parsed = naming.read(path)
            if parsed and not parsed.tentative and self._folder / path not in self._files_in_use:
                copies.setdefault(parsed.name.lower(), []).append(path)
        return copies


@contextlib.contextmanager
def locked(place: TestPlace, own_tests: Sequence[TestCase] = ()) -> Iterator[TestStore]:
    """Lock a folder of tests for changing, and yield its store. A missing folder is created."""
    place.folder.mkdir(parents=True, exist_ok=True)
    with changes.locked(place.folder, writing=True):
        yield TestStore(place, own_tests)
