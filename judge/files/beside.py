"""Finds the tests that lie beside a solution: in its own folder, or in `test/` or `tests/` there.

Several problems may share that folder. `ownership` decides which tests belong to which problem.
A *scratch* file has a name such as input.txt or out.txt, which people use to try things out.
"""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from judge import system
from judge.files import changes, naming
from judge.files.ownership import SharedFolder, longest_name_at_start
from judge.files.pairing import FoundTests, pair_files
from judge.files.testfiles import list_files
from judge.files.text import is_blank
from judge.model.errors import UsageError
from judge.model.problem import TestCase, TestPlace
from judge.model.translation import translate
from judge.model.words import each_of, natural_key, some_of

SETTINGS_ENDING = ".judge.toml"
_TEST_FOLDER_NAMES = ("test", "tests")
# Tests in these folders are not read, but a note tells the user how to run them.
_UNREAD_FOLDER_NAMES = ("sample", "samples", "data", "testdata", "testcases", "cases")

# This maps the name of each folder that is read to the paths of the files in it.
_PathsByFolder = dict[str, list[str]]
_SOLUTION_FOLDER = ""  # This is the key of the solution's own folder.


def read_beside(
    solution: Path, is_source: Callable[[Path], object], allow_empty: bool = False
) -> tuple[FoundTests, TestPlace]:
    """Return a solution's tests, and the place for its new ones.

    `is_source` returns a true value, such as a language, for a path that is a program's source.
    With `allow_empty`, it is not an error that all of the tests are named for other problems.
    """
    folder = solution.parent
    with ExitStack() as locks:
        for locked_folder in (folder, *_test_folders(folder)):
            locks.enter_context(changes.locked(locked_folder))
        paths_by_folder = {inner.name: list_files(inner) for inner in _test_folders(folder)}
        paths_by_folder[_SOLUTION_FOLDER] = list_files(folder, deep=False)
        sources = [
            Path(path).stem
            for path in paths_by_folder[_SOLUTION_FOLDER]
            if not _is_surely_test_file(path) and is_source(Path(path))
        ]
        notes = _remove_incomplete_scratch_test(folder, paths_by_folder)
        found, shared = _pair_own_tests(solution, sources, paths_by_folder, allow_empty)
    for name in _UNREAD_FOLDER_NAMES:
        if any(_is_surely_test_file(file.name) for file in (folder / name).glob("*")):
            notes.append(
                translate(
                    "The tests in {name}/ were not used; `--tests {name}` runs them.", name=name
                )
            )
            found.left_out.append(f"{name}/")
    found.notes += notes
    return found, _place_for_new_tests(folder, found.tests, shared)


def settings_file(solution: Path) -> Path | None:
    """Return the file with a solution's limits: A.judge.toml, for A.cpp and for A_slow.py."""
    files = {name.lower(): file for name, file in _settings_files(solution.parent).items()}
    return files.get(longest_name_at_start(solution.stem, files))


def _settings_files(folder: Path) -> dict[str, Path]:
    """Return the settings files of a folder, by the name of their problem."""
    visible_files = folder.glob(f"[!.]*{SETTINGS_ENDING}")
    return {file.name.removesuffix(SETTINGS_ENDING): file for file in visible_files}


def _test_folders(folder: Path) -> list[Path]:
    """Return the `test/` and `tests/` of a folder.

    In a workspace, such as a clone of judge, a folder of pytest's tests is left out.
    """
    entries = [entry for entry in folder.iterdir() if entry.name.lower() in _TEST_FOLDER_NAMES]
    is_workspace = (folder / "problems").is_dir()
    if is_workspace:
        entries = [entry for entry in entries if not (entry / "conftest.py").exists()]
    return sorted(entry for entry in entries if entry.is_dir())


def _is_surely_test_file(path: str) -> bool:
    parsed = naming.read(path)
    return parsed is not None and not parsed.tentative


def _remove_incomplete_scratch_test(folder: Path, paths_by_folder: _PathsByFolder) -> list[str]:
    """Remove input.txt and output.txt if they are only half of a test. Return a note if so."""
    own_paths = paths_by_folder[_SOLUTION_FOLDER]
    scratch = sorted(path for path in own_paths if naming.is_scratch(path))
    filled = {path: naming.read(path) for path in scratch if not is_blank(folder / path)}
    filled_roles = {parsed.role for parsed in filled.values() if parsed}
    # `judge add` gives input.txt the answer input.out.
    has_added_answer = "input.out" in own_paths
    if len(filled_roles) != 1 or has_added_answer:
        return []
    has_other_tests = any(
        _is_surely_test_file(path) and not naming.is_scratch(path)
        for paths in paths_by_folder.values()
        for path in paths
    )
    # Without other tests, a lone file is reported as a fault, and an answer whose input is empty
    # is the one test of a problem that has no input.
    has_empty_answer = filled_roles == {"input"} and len(filled) < len(scratch)
    if not has_other_tests and not has_empty_answer:
        return []
    paths_by_folder[_SOLUTION_FOLDER] = [path for path in own_paths if path not in scratch]
    files = each_of(list(filled))
    if filled_roles == {"input"}:
        return [
            translate("Not used as a test: {files}. The answer is missing or empty.", files=files)
        ]
    return [translate("Not used as a test: {files}. The input is missing or empty.", files=files)]


def _pair_own_tests(
    solution: Path, sources: list[str], paths_by_folder: _PathsByFolder, allow_empty: bool
) -> tuple[FoundTests, SharedFolder]:
    """Make the tests, without those that are plainly another problem's."""
    folder = solution.parent
    found_by_folder = _pair(folder, paths_by_folder)
    names = {test.name for found in found_by_folder.values() for test in found.tests}
    settings_names = _settings_files(folder)
    shared = SharedFolder(solution.stem, [*sources, *settings_names], names)
    foreign_problems = shared.problems_to_leave_out({name.lower() for name in settings_names})

    def listed(problems: Collection[str]) -> str:
        return some_of([shared.spellings[name] for name in sorted(problems, key=natural_key)])

    has_only_foreign_tests = not shared.own_problem and len(shared.labels) == len(names)
    if has_only_foreign_tests and len(shared.other_problems) > 1:
        if not allow_empty:
            command = system.command_line(["judge", "add", solution.name])
            raise UsageError(
                translate(
                    "The tests beside {solution} are named for other problems ({problems}). Add"
                    " one with `{command}`, or run them all with --tests.",
                    solution=solution.name,
                    command=command,
                    problems=listed(shared.other_problems),
                )
            )
        foreign_problems = shared.other_problems

    notes = []
    left_out = [name for name, label in shared.labels.items() if label.problem in foreign_problems]
    if left_out:
        found_by_folder = _pair(folder, _without_tests(paths_by_folder, left_out))
        notes.append(
            translate(
                "The tests named for {problems} were left out; `--tests .` runs all.",
                problems=listed(foreign_problems),
            )
        )
    doubtful = shared.other_problems - foreign_problems
    # A test that is about to be added for this solution settles the doubt.
    if doubtful and not allow_empty:
        notes.append(
            translate(
                "The tests named for {problems} are used for {solution} too.",
                problems=listed(doubtful),
                solution=solution.name,
            )
        )
    found = _merge(found_by_folder)
    found.notes[:0] = notes
    found.left_out = sorted(left_out, key=natural_key)
    return found, shared


def _pair(folder: Path, paths_by_folder: _PathsByFolder) -> dict[str, FoundTests]:
    return {name: pair_files(folder / name, paths) for name, paths in paths_by_folder.items()}


def _without_tests(paths_by_folder: _PathsByFolder, names: Collection[str]) -> _PathsByFolder:
    lower_names = {name.lower() for name in names}

    def is_kept(path: str) -> bool:
        parsed = naming.read(path)
        return parsed is None or parsed.name.lower() not in lower_names

    return {folder: list(filter(is_kept, paths)) for folder, paths in paths_by_folder.items()}


def _merge(found_by_folder: dict[str, FoundTests]) -> FoundTests:
    """Merge the tests of the folders into one list."""
    merged = FoundTests()
    folders_with_tests = [name for name, found in found_by_folder.items() if found.tests]
    for name, found in found_by_folder.items():
        # If tests come from several folders, the folder's name keeps their names apart.
        needs_prefix = len(folders_with_tests) > 1 and name != _SOLUTION_FOLDER
        prefix = f"{name}/" if needs_prefix else ""
        merged.tests += [replace(test, name=prefix + test.name) for test in found.tests]
        merged.faults += found.faults
        merged.notes += found.notes
    merged.tests.sort(key=lambda test: natural_key(test.name))
    return merged


def _place_for_new_tests(folder: Path, tests: list[TestCase], shared: SharedFolder) -> TestPlace:
    """Return where a solution's new tests go, which is where its other tests are."""
    test_folder = _only_test_folder(folder, tests)
    # A word in a test's name may be, or may later become, the name of another problem.
    has_plain_numbers = any(test.name.rpartition("/")[2].isdecimal() for test in tests)
    continues_numbers = has_plain_numbers and not shared.labels
    return TestPlace(
        test_folder or folder,
        is_arranged_by_user=True,
        has_groups=test_folder is not None,
        prefix="" if continues_numbers else shared.new_test_prefix,
        is_another_problems=shared.is_in_series_of_another,
    )


def _only_test_folder(folder: Path, tests: list[TestCase]) -> Path | None:
    """Return the `test/` or `tests/` that holds all the tests, or None if neither does.

    If there are no tests yet, return such a folder if there is exactly one.
    """
    if tests:
        depth = len(folder.parts)
        names = {test.input.parts[depth] for test in tests}
    else:
        names = {inner.name for inner in _test_folders(folder)}
    if len(names) != 1:
        return None
    [name] = names
    return folder / name if name.lower() in _TEST_FOLDER_NAMES else None
