"""Chooses the solutions to compare, and gives each a name of its own."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.judging.locate import find_solution, listed_solution, names_problem, read_solution
from judge.judging.options import Options
from judge.judging.problem import BuiltProblem
from judge.judging.session import Session
from judge.model.errors import UsageError
from judge.model.program import Program


def split_words(session: Session, words: Sequence[str]) -> tuple[str | None, Sequence[str]]:
    """Splits `[PROBLEM] [SOLUTION ...]`. A bare unknown word is taken for a mistyped problem."""
    if not words:
        return None, ()
    first = words[0]
    bare = not os.path.exists(first) and not Path(first).suffix and os.sep not in first
    return (first, words[1:]) if bare or names_problem(session, first) else (None, words)


def choose(built: BuiltProblem, options: Options, words: Sequence[str]) -> list[Program]:
    """Reads the named solutions, or else the ladder, or else those that are stated AC."""
    session, problem = built.session, built.problem
    if words:
        paths = [find_solution(session, problem, word) for word in words]
    elif problem.ladder:
        paths = [listed_solution(problem, name, "compare.ladder") for name in problem.ladder]
    else:
        paths = [problem.solutions[name] for name in built.build_listed(problem.accepted, options)]
        if len(paths) < 2:
            raise UsageError(
                f"{problem.id} has no ladder and fewer than two solutions that are stated AC;"
                " name the solutions to compare after it."
            )
    programs = (read_solution(session, problem, path, options) for path in paths)
    return [replace(p, name=label) for p, label in zip(programs, _labels(paths), strict=True)]


def _labels(paths: Sequence[Path]) -> list[str]:
    """As much of each path's end as tells it from the others. A repeated file is numbered."""
    whole = [Path(os.path.abspath(path)).parts[1:] for path in paths]
    seen: Counter[tuple[str, ...]] = Counter()
    names = []
    for parts in whole:
        length = 1
        while any(other != parts and other[-length:] == parts[-length:] for other in whole):
            length += 1
        seen[parts] += 1
        names.append("/".join(parts[-length:]) + (f" #{seen[parts]}" if seen[parts] > 1 else ""))
    return names
