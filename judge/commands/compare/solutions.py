"""Who is compared: from the words on a command line to built programs with distinct labels."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.build import empty_program
from judge.judging.locate import find_solution, listed_solution, names_problem
from judge.judging.session import Session
from judge.languages.sources import why_foreign
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.problem import Problem
from judge.model.program import Executable, Program
from judge.model.verdict import Verdict


@dataclass(frozen=True)
class ComparedSolution:
    label: str
    program: Program
    executable: Executable | None = None
    verdict: Verdict = Verdict.SKIP  # CE or JE where the build failed
    detail: str = ""

    @property
    def control(self) -> str:
        """The name of its language's empty program."""
        return f"({self.program.language.name} start-up)"


def split_words(session: Session, words: Sequence[str]) -> tuple[str | None, Sequence[str]]:
    """Splits `[PROBLEM] [SOLUTION ...]`. A bare unknown word is taken for a mistyped problem."""
    if not words:
        return None, ()
    first = words[0]
    bare = not os.path.exists(first) and not Path(first).suffix and os.sep not in first
    return (first, words[1:]) if bare or names_problem(session, first) else (None, words)


def stated_accepted(problem: Problem) -> list[str]:
    stated = problem.expectations.items()
    return [name for name, expected in stated if expected.verdicts == (Verdict.AC,)]


def choose(
    session: Session, problem: Problem, words: Sequence[str], notes: list[str]
) -> list[ComparedSolution]:
    """The named solutions, or else the ladder, or else those that are stated AC."""
    if words:
        paths = [find_solution(session, problem, word) for word in words]
    elif problem.ladder:
        paths = [listed_solution(problem, name, "compare.ladder") for name in problem.ladder]
    else:
        paths = [listed_solution(problem, name, "expect") for name in stated_accepted(problem)]
        if problem.package:
            paths = [path for path in paths if _runs_here(session, problem, path, notes)]
        if len(paths) < 2:
            raise UsageError(
                f"{problem.id} has no ladder and fewer than two solutions that are stated AC;"
                " name the solutions to compare after it."
            )
    programs = map(session.read_solution, paths)
    return [ComparedSolution(*pair) for pair in zip(labels(paths), programs, strict=True)]


def _runs_here(session: Session, problem: Problem, path: Path, notes: list[str]) -> bool:
    """A package comes from elsewhere, in whatever languages its authors liked."""
    try:
        program = session.read_solution(path)
        if not (reason := why_foreign(program)):
            session.build_solution(program, problem)
    except (UsageError, JudgeError) as error:
        reason = str(error)
    except CompileError:
        return True  # it is shown as CE
    if reason:
        notes.append(f"{path.name} is left out: {reason}")
    return not reason


def labels(paths: Sequence[Path]) -> list[str]:
    """As much of each path's end as tells it from the others; a repeated file is numbered."""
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


def built(session: Session, problem: Problem, entrant: ComparedSolution) -> ComparedSolution:
    try:
        return replace(entrant, executable=session.build_solution(entrant.program, problem))
    except CompileError as error:
        return replace(entrant, verdict=Verdict.CE, detail=str(error))
    except JudgeError as error:
        return replace(entrant, verdict=Verdict.JE, detail=str(error))


def build_controls(
    session: Session, problem: Problem, entrants: Sequence[ComparedSolution]
) -> dict[str, Executable]:
    """The empty program of each language that has one."""
    controls = {}
    for name, program in {e.control: e.program for e in entrants if e.executable}.items():
        language = program.language
        if language.family == "c":  # loading <iostream> is a cost that not every solution has
            language = replace(language, empty_program="int main(void) { return 0; }\n")
        if language.tool and (language.empty_program or language.interpreted):
            empty = replace(empty_program(language), sanitize=program.sanitize)
            if executable := built(session, problem, ComparedSolution(name, empty)).executable:
                controls[name] = executable
    return controls
