"""Finds the problem and the solution that the words on a command line stand for."""

import os
import re
from pathlib import Path

from judge import system
from judge.files.checks import ZIP_ENDINGS
from judge.formats import plain
from judge.formats.placeholder import PLACEHOLDER, SUM_EXAMPLE
from judge.formats.registry import FORMATS, NATIVE, PACKAGES, format_of
from judge.formats.workspace import bundled
from judge.judging.options import Options
from judge.judging.resolve.given_tests import (
    read_package,
    require_any_test,
    with_found_tests,
    with_given_tests,
)
from judge.judging.resolve.problem_flags import with_options
from judge.judging.session import Session
from judge.model.errors import UsageError, with_suggestion
from judge.model.problem import Problem
from judge.model.translation import translate, translate_as
from judge.model.words import one_of, some_of

_BUNDLED_IS_READ_ONLY = translate(
    "The bundled problems are read-only; `judge init` makes a copy to change."
)


def names_problem(session: Session, word: str) -> bool:
    """Return whether a word is a problem's id, the folder of a package, or a zip."""
    path = Path(os.path.abspath(word))
    return session.workspace.has(word) or format_of(path) is not None or _is_zip(path)


def find_problem(
    session: Session,
    options: Options,
    name: str | None,
    solution: str | None = None,
    needs_tests: bool = True,
    allow_empty: bool = False,
) -> Problem:
    """Read the named problem, or else the one that the solution belongs to, and apply the flags.

    A solution that belongs to no problem gets a problem without an id. With `needs_tests`, its
    tests are looked for beside the solution. With `allow_empty`, finding no tests is not an error.
    """
    problem: Problem | None = None
    if name is not None:
        problem = _read_named_problem(session, name, solution)
    elif solution is not None:
        problem = _read_problem_of_solution(session, solution)

    if problem is None:
        if needs_tests and options.tests is None:
            problem = _read_tests_beside(session, options, solution, allow_empty)
        elif solution:
            problem = plain.with_settings(Problem(""), Path(solution))
        else:
            problem = Problem("")

    if options.tests is not None:
        problem = with_given_tests(session, problem, options, allow_empty)
    problem = with_options(problem, options)
    if options.isolate and solution and (config := session.unused_config(Path(solution))):
        note = translate(
            "{path} is not used under isolation, unless you run judge from its folder.", path=config
        )
        problem = problem._replace(notes=(*problem.notes, note))
    return problem


def find_solution(session: Session, problem: Problem, word: str) -> Path:
    """Return the file or folder that a word stands for: a path, or a solution of the problem."""
    path = Path(word)
    if os.path.isfile(path):
        return path
    matches = _matching_solutions(problem, word)
    if len(matches) > 1:
        raise UsageError(
            translate(
                "'{word}' could be {names}; give the whole name.", word=word, names=one_of(matches)
            )
        )
    if matches:
        return problem.solutions[matches[0]]
    if not problem.id and names_problem(session, word):
        raise UsageError(translate("'{word}' is a problem; name a solution after it.", word=word))
    if word and os.path.exists(path):  # A solution may be a folder of sources.
        return path
    siblings = path.parent.iterdir() if os.path.isdir(path.parent) else ()
    sources = [str(file) for file in siblings if session.languages.by_extension(file)]
    if problem.solutions:
        message = translate("There is no solution or file '{name}'.", name=word)
    else:
        message = translate("There is no file '{name}'.", name=word)
    raise UsageError(with_suggestion(message, word, [*sources, *problem.solutions]))


def listed_solution(problem: Problem, name: str, key: str) -> Path:
    """Return the path of a solution that problem.toml names under `key`."""
    if name not in problem.solutions:
        message = translate(
            "'{key}' in the problem.toml of {problem} names '{name}', which is not in"
            " solutions/{problem}.",
            key=key,
            problem=problem.id,
            name=name,
        )
        raise UsageError(with_suggestion(message, name, problem.solutions))
    return problem.solutions[name]


def without_placeholder_reference(problem: Problem, stores_answers: bool = True) -> Problem:
    """Add a note if the reference is still the example that `judge new` wrote.

    If the command `stores_answers`, the example is also removed from the problem. An example whose
    first comment was deleted is kept, because the problem may really be about a sum.
    """
    path = problem.solutions.get(problem.reference or "")
    source = path.read_bytes() if path and path.is_file() else b""
    is_untouched = source == PLACEHOLDER.encode()
    lacks_only_comment = source == SUM_EXAMPLE.encode()
    if not is_untouched and not lacks_only_comment:
        return problem
    note = translate(
        "{name} is still the example that `judge new` wrote, which prints a sum.",
        name=problem.reference,
    )
    problem = problem._replace(notes=(*problem.notes, note))
    if not stores_answers or lacks_only_comment:
        return problem
    solutions = {name: other for name, other in problem.solutions.items() if other != path}
    return problem._replace(reference=None, solutions=solutions)


def _read_named_problem(session: Session, name: str, solution: str | None) -> Problem:
    """Read the problem that `name` stands for: an id, a package, a zip, or the start of an id."""
    workspace = session.workspace
    path = Path(os.path.abspath(name))
    if workspace.has(name):
        return _read_from_workspace(session, name)
    if package_format := format_of(path):
        return package_format.read(path, session.languages)
    if solution and os.path.isfile(path) and names_problem(session, solution):
        raise UsageError(
            translate(
                "The problem comes first: write `{solution} {name}`.", solution=solution, name=name
            )
        )
    if bundled().has(name):
        raise UsageError(
            translate(
                "The workspace {folder} has no problem '{name}'; `judge init` there adds the"
                " bundled ones.",
                folder=workspace.root,
                name=name,
            )
        )
    if _is_zip(path):
        if problem := read_package(session, path, PACKAGES):
            return problem
        raise UsageError(
            translate(
                "{name} is a zip but not one package; for tests, use --tests.", name=path.name
            )
        )
    if os.path.isdir(path):
        raise UsageError(
            translate(
                "{name} is a folder but not a problem package; for tests, use --tests.", name=name
            )
        )
    matching_ids = _ids_starting_with(session, name)
    if len(matching_ids) == 1:
        return _read_from_workspace(session, matching_ids[0])
    if matching_ids:
        ids = some_of(matching_ids, translate_as("between choices", " or "))
        raise UsageError(
            translate("'{name}' could be {ids}; type more of the name.", name=name, ids=ids)
        )
    message = translate("There is no problem '{name}'.", name=name)
    raise UsageError(with_suggestion(message, name, workspace.problem_ids()))


def _ids_starting_with(session: Session, prefix: str) -> list[str]:
    """Return the problem ids that start with `prefix`, in any letter case.

    Ids in which the prefix is a whole word are preferred. So "A" finds a-sum, and not abc.
    """
    matches = [
        problem_id
        for problem_id in session.workspace.problem_ids()
        if prefix and problem_id.lower().startswith(prefix.lower())
    ]
    whole_word_matches = [
        problem_id for problem_id in matches if re.match(r"[\W_]|$", problem_id[len(prefix) :])
    ]
    return whole_word_matches or matches


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() in ZIP_ENDINGS and os.path.isfile(path)


def _read_from_workspace(session: Session, problem_id: str) -> Problem:
    problem = NATIVE.read(session.workspace.root / "problems" / problem_id, session.languages)
    if session.workspace.is_read_only:
        return problem._replace(test_place=None, why_read_only=_BUNDLED_IS_READ_ONLY)
    return problem


def _read_problem_of_solution(session: Session, solution: str) -> Problem | None:
    """Read the problem that has this solution among its own, or return None if there is none."""
    if not os.path.exists(solution):
        return _read_problem_with_solution_named(session, solution)
    solution_folder = Path(os.path.abspath(solution)).parent
    for package_format in FORMATS:
        problem_folder = package_format.problem_of(solution_folder)
        if problem_folder and package_format.fits(problem_folder):
            return package_format.read(problem_folder, session.languages)
    return None


def _read_problem_with_solution_named(session: Session, name: str) -> Problem | None:
    """Read the workspace's problem that has a solution of this name, if exactly one has."""
    files = session.workspace.root.glob("solutions/*/*")
    problem_ids = {file.parent.name for file in files if name in (file.name, file.stem)}
    if len(problem_ids) != 1:
        return None
    problem_id = problem_ids.pop()
    return _read_from_workspace(session, problem_id) if session.workspace.has(problem_id) else None


def _read_tests_beside(
    session: Session, options: Options, solution: str | None, allow_empty: bool
) -> Problem:
    """Make a problem of the tests that lie beside a solution."""
    if solution is None:
        raise UsageError(translate("Name a problem, or give tests with --tests."))
    source = Path(os.path.abspath(find_solution(session, Problem(""), solution)))
    problem, found = plain.read_problem(source, session.languages, session.new_folder, allow_empty)
    if not allow_empty:
        message = translate(
            "No tests were found beside {solution} or in test/ there; add one with "
            "`{command}`, name a problem before it, or use --tests.",
            solution=solution,
            command=system.command_line(["judge", "add", solution]),
        )
        require_any_test(found, message)
    return with_found_tests(problem, found, options)


def _matching_solutions(problem: Problem, word: str) -> list[str]:
    """Return the names of the problem's solutions that a word could stand for.

    The word may leave out the folder and the extension. Without an extension, Python is preferred.
    """
    with_extension = [name for name in problem.solutions if word in (name, Path(name).name)]
    without_extension = [
        name for name in problem.solutions if word in (Path(name).stem, name.rpartition(".")[0])
    ]
    in_python = [name for name in without_extension if name.endswith(".py")]
    return with_extension or in_python or without_extension
