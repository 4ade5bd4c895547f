"""From the words on a command line to a problem, a solution and a list of tests."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.files import naming, testfiles
from judge.formats.workspace import Workspace, bundled
from judge.judging.session import Session
from judge.model.errors import UsageError, did_you_mean
from judge.model.problem import ALL_GROUPS, BUILT_IN_CHECKERS, Comparison, Problem, TestCase, Tool
from judge.model.words import pluralize

_PACKAGE_AS_TESTS = (
    "These tests are part of a Kattis package, whose limits and validator were not used."
    " To use them, give the package's folder as the problem."
)


def _is_package(path: Path) -> bool:
    return os.path.isfile(path / "problem.yaml") or all(
        os.path.isdir(path / part) for part in ("data", "submissions")
    )


def names_problem(session: Session, word: str) -> bool:
    path = Path(word)
    return session.workspace.has(word) or _is_package(path) or os.path.isfile(path / "problem.toml")


def find_problem(
    session: Session, name: str | None, solution: str | None = None, needs_tests: bool = True
) -> Problem:
    """The named problem or, without a name, the one that the solution's place implies.

    The options are applied to it.
    """
    problem = _named(session, name, solution) if name is not None else _holding(session, solution)
    if session.options.tests is not None:
        found = testfiles.read_tests(session.options.tests, session.temporary, ["problem.yaml"])
        if not found.tests and not found.faults:
            raise UsageError(f"No tests were found in {session.options.tests}; {naming.EXAMPLE}.")
        problem = _with_tests(session, replace(problem or Problem(""), optional_groups=()), found)
    elif problem is None:
        problem = Problem("")
        if needs_tests:
            problem = _with_tests(session, problem, _tests_beside(session, solution))
    return _with_options(session, problem)


def _named(session: Session, name: str, solution: str | None) -> Problem:
    workspace, path = session.workspace, Path(name)
    if workspace.has(name):
        return _native(session, workspace, name)
    if _is_package(path):
        return _package(session, path)
    folder = Path(os.path.abspath(path))
    if os.path.isfile(folder / "problem.toml") and folder.parent.name == "problems":
        return _native(session, Workspace(folder.parents[1]), folder.name)
    if solution and os.path.isfile(path) and names_problem(session, solution):
        raise UsageError(f"The problem comes first: write `{solution} {name}`.")
    if bundled().has(name):
        raise UsageError(
            f"The workspace {workspace.root} has no problem '{name}';"
            " `judge init` there adds the bundled ones."
        )
    if path.suffix.lower() == ".zip" and os.path.isfile(path):
        raise UsageError(f"{name} is a zip: unpack it if it is a package, or else use --tests.")
    if os.path.isdir(path):
        raise UsageError(f"{name} is a folder but not a problem package; for tests, use --tests.")
    raise UsageError(f"There is no problem '{name}'{did_you_mean(name, workspace.problem_ids())}")


def _native(session: Session, workspace: Workspace, name: str) -> Problem:
    from judge.formats.native import read_problem

    return read_problem(workspace, name, session.is_program)


def _package(session: Session, path: Path) -> Problem:
    from judge.formats.kattis.package import read_package

    return read_package(Path(os.path.abspath(path)))


def _holding(session: Session, solution: str | None) -> Problem | None:
    """The problem among whose solutions this file lies."""
    if solution is None:
        return None
    if not os.path.exists(solution):  # a bare name, which one problem alone may have
        files = session.workspace.root.glob("solutions/*/*")
        homes = {file.parent.name for file in files if solution in (file.name, file.stem)}
        known = len(homes) == 1 and session.workspace.has(min(homes))
        return _native(session, session.workspace, homes.pop()) if known else None
    parents = Path(os.path.abspath(solution)).parents
    if len(parents) < 3:
        return None
    if parents[1].name == "solutions" and (home := Workspace(parents[2])).has(parents[0].name):
        return _native(session, home, parents[0].name)
    if parents[1].name == "submissions" and _is_package(parents[2]):
        return _package(session, parents[2])
    return None


def _tests_beside(session: Session, solution: str | None) -> testfiles.Found:
    if solution is None:
        raise UsageError("Name a problem, or give tests with --tests.")
    path = find_solution(session, Problem(""), solution)
    found = testfiles.read_beside(Path(os.path.abspath(path)).parent)
    if not found.tests and not found.faults:
        raise UsageError(
            f"No tests were found beside {solution} or in test/ there;"
            " name a problem before it, or use --tests."
        )
    return found


def _with_tests(session: Session, problem: Problem, found: testfiles.Found) -> Problem:
    interactive = problem.interactor or session.options.interactor
    faults = found.faults if interactive else found.faults_with_answers_needed()
    folders = found.tests[0].input.parents[:4] if found.tests and not problem.id else ()
    packaged = any(os.path.isfile(folder / "problem.yaml") for folder in folders)
    notes = problem.notes + (_PACKAGE_AS_TESTS,) * packaged
    return replace(problem, tests=tuple(found.tests), test_faults=tuple(faults), notes=notes)


def _with_options(session: Session, problem: Problem) -> Problem:
    options, limits = session.options, problem.limits
    problem = replace(
        problem,
        limits=replace(
            limits,
            time=options.time_limit or limits.time,
            memory=options.memory_limit or limits.memory,
            output=options.output_limit or limits.output,
        ),
        derived_limit=None if options.time_limit else problem.derived_limit,
        binary=options.binary or problem.binary,
        interactor=Tool(options.interactor) if options.interactor else problem.interactor,
        validators=(Tool(options.validator),) if options.validator else problem.validators,
    )
    if options.checker is None and options.float_tolerance is None:
        return problem
    if options.checker in BUILT_IN_CHECKERS:
        problem = replace(problem, checker=None, comparison=Comparison(options.checker))
    elif options.checker is not None:
        if not os.path.exists(options.checker):
            raise UsageError(
                f"The checker '{options.checker}' is neither built in nor a file"
                + did_you_mean(options.checker, BUILT_IN_CHECKERS)
            )
        problem = replace(problem, checker=Tool(Path(options.checker)))
    if (tolerance := options.float_tolerance) is not None:
        if problem.checker:
            raise UsageError("--float-tolerance has no effect on a checker program.")
        tolerant = replace(
            problem.comparison, absolute_tolerance=tolerance, relative_tolerance=tolerance
        )
        problem = replace(problem, comparison=tolerant)
    # The command line also wins over what a package says for single tests.
    tests = [replace(test, comparison=None) for test in problem.tests]
    if options.checker:
        tests = [replace(test, checker_args=()) for test in tests]
    return replace(problem, tests=tuple(tests))


def find_solution(session: Session, problem: Problem, word: str) -> Path:
    path = Path(word)
    if os.path.isfile(path):
        return path
    exact = [name for name in problem.solutions if word in (name, Path(name).name)]
    stems = [
        name for name in problem.solutions if word in (Path(name).stem, name.rpartition(".")[0])
    ]
    matches = exact or [name for name in stems if name.endswith(".py")] or stems
    if len(matches) > 1:
        raise UsageError(f"'{word}' could be {' or '.join(matches)}; give the whole name.")
    if matches:
        return problem.solutions[matches[0]]
    if not problem.id and names_problem(session, word):
        raise UsageError(f"'{word}' is a problem; name a solution after it.")
    if word and os.path.isdir(path):
        return path
    siblings = path.parent.iterdir() if os.path.isdir(path.parent) else ()
    files = [str(file) for file in siblings if session.languages.by_extension(file)]
    known = [*files, *problem.solutions]
    kind = "solution or file" if problem.solutions else "file"
    raise UsageError(f"There is no {kind} '{word}'{did_you_mean(word, known)}")


def listed_solution(problem: Problem, name: str, key: str) -> Path:
    """A solution that problem.toml names under `key`."""
    if name not in problem.solutions:
        raise UsageError(
            f"'{key}' in the problem.toml of {problem.id} names '{name}', which is not in"
            f" solutions/{problem.id}{did_you_mean(name, problem.solutions)}"
        )
    return problem.solutions[name]


def require_sound_files(faults: Sequence[str]) -> None:
    if faults:
        more = f" (and {pluralize(len(faults) - 1, 'more fault')})" if len(faults) > 1 else ""
        raise UsageError(f"{faults[0]}{more}.")


def default_tests(problem: Problem) -> list[TestCase]:
    return [t for t in problem.tests if not any(map(t.within, problem.optional_groups))]


def select_tests(
    problem: Problem, group: str | None = None, names: Sequence[str] = ()
) -> list[TestCase]:
    """Never an empty list: no tests is an error, and not a pass."""
    require_sound_files(problem.test_faults)
    if not problem.tests:
        how = f"add one with `judge add {problem.id}`" if problem.test_folder else naming.EXAMPLE
        raise UsageError(f"No tests were found for {problem.id or 'this solution'}; {how}.")
    if names:
        chosen = {_test_named(problem, name, group).name for name in names}
        return [test for test in problem.tests if test.name in chosen]
    if group == ALL_GROUPS:
        return list(problem.tests)
    tests = (
        [t for t in problem.tests if t.within(group.rstrip("/"))]
        if group
        else default_tests(problem)
    )
    if tests:
        return tests
    if not group:
        raise UsageError(f"All tests of {problem.id} are in optional groups; use --group.")
    groups = sorted({test.group for test in problem.tests if test.group})
    raise UsageError(f"There are no tests in a group '{group}'{did_you_mean(group, groups)}")


def _test_named(problem: Problem, name: str, group: str | None) -> TestCase:
    by_name = {test.name: test for test in problem.tests}
    if test := by_name.get(f"{group}/{name}") or by_name.get(name):
        return test
    file = Path(os.path.abspath(name))
    matches = [
        test
        for test in problem.tests
        if test.input == file or name in (test.input.name, test.name.rpartition("/")[2])
    ]
    if len(matches) != 1:
        known = [test.name for test in matches or problem.tests]
        raise UsageError(f"There is no test '{name}'{did_you_mean(name, known)}")
    return matches[0]
