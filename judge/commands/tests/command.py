"""judge add, judge gen and judge import"""

import os
from collections.abc import Callable
from pathlib import Path

import click

from judge.commands import flags
from judge.commands import stdin as typed
from judge.commands.runner import DONE, REJECTED
from judge.commands.tests.add import add, generate, import_tests
from judge.files import naming, store
from judge.judging.adding import AddResult, require_writable
from judge.judging.candidates import Disagreement
from judge.judging.locate import find_problem
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.errors import UsageError
from judge.model.problem import Problem
from judge.ui import added as report
from judge.ui.display import Display
from judge.ui.documents import print_json

_problem = click.argument("problem_name", metavar="PROBLEM", shell_complete=flags.complete_words)
_force = click.option("--force", is_flag=True, help="Add it even where answers disagree.")
_shared = flags.shared_flags("group", *flags.LIMITS, "jobs")


def _admitting(
    name: str,
    options: Options,
    as_json: bool,
    work: Callable[[Session, Problem, Display], AddResult],
) -> int:
    store.check_name(None, options.group)
    display = Display(silent=as_json)
    try:
        with display, Session(options, display) as session:
            problem = find_problem(session, name)
            require_writable(problem)
            admission = work(session, problem, display)
    except Disagreement as refusal:
        if as_json:
            print_json(report.refusal_document(refusal))
        else:
            report.print_refusal(display.console, refusal)
        return REJECTED
    if as_json:
        print_json(report.added_document(admission))
    else:
        report.print_added(display.console, admission)
    return DONE


@click.command(
    "add",
    epilog=flags.examples(
        "judge add hdu1010 case.txt", "python3 make_case.py | judge add maze --name spiral"
    ),
)
@_problem
@click.argument("input_file", type=click.Path(readable=False), metavar="[INPUT]", required=False)
@click.option("--output", type=click.Path(readable=False), metavar="FILE", help="Its answer.")
@click.option("--name", metavar="NAME", help="The test's name.")
@_force
@_shared
def add_command(
    problem_name: str,
    input_file: str | None,
    output: str | None,
    name: str | None,
    force: bool,
    options: Options,
    as_json: bool,
) -> int:
    """Add a test from a file, a pipe or typed text.

    The input is cleaned and validated, the reference solution answers it, and the other
    solutions are tried on it.
    """
    store.check_name(name, None)
    if output == "-" and input_file in (None, "-") and not typed.at_a_terminal():
        raise UsageError("The input and --output can't both come from stdin.")
    stem = "added"
    if input_file and os.path.isfile(input_file):
        file = Path(input_file)
        reading = naming.read(file.name)
        stem = reading.name if reading else file.stem

    def work(session: Session, problem: Problem, display: Display) -> AddResult:
        def ask() -> Path:
            display.clear()
            answer = typed.saved(session, None, "answer")
            if not answer.stat().st_size:
                raise UsageError(f"{problem.id} has no reference; give the answer with --output.")
            return answer

        given = typed.saved(session, input_file, "input")
        answer = typed.saved(session, output, "answer") if output else None
        return add(session, problem, given, answer, name, force, ask, stem)

    return _admitting(problem_name, options, as_json, work)


@click.command("gen", epilog=flags.examples("judge gen hdu1010 --count 20 --size 5 --group random"))
@_problem
@click.option("--count", type=int, default=1, metavar="N", help="How many inputs to generate.")
@click.option("--seed", type=int, metavar="N", help="The first seed; by default, the next unused.")
@click.option("--size", type=int, metavar="N", help="The size to ask the generator for.")
@_shared
def gen_command(
    problem_name: str,
    count: int,
    seed: int | None,
    size: int | None,
    options: Options,
    as_json: bool,
) -> int:
    """Add tests from the problem's generator."""
    return _admitting(
        problem_name,
        options,
        as_json,
        lambda session, p, _: generate(session, p, count, seed, size),
    )


@click.command("import", epilog=flags.examples("judge import hdu1010 data.zip --group contest"))
@_problem
@click.argument("source", type=click.Path(path_type=Path, readable=False), metavar="FOLDER|ZIP")
@_force
@_shared
def import_command(
    problem_name: str, source: Path, force: bool, options: Options, as_json: bool
) -> int:
    """Add all the tests in a folder or zip.

    Duplicates are passed over. If any other test is refused, none is added.
    """
    return _admitting(
        problem_name,
        options,
        as_json,
        lambda session, p, _: import_tests(session, p, source, force),
    )
