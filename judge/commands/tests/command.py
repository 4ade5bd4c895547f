"""The flags of judge add, judge gen and judge import."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from judge.commands import flags
from judge.commands.runner import CommandResult, Invocation, runs_with
from judge.commands.tests.add import generate_tests, import_tests
from judge.files import naming, store
from judge.judging.adding import AddResult, Disagreement, add_test, require_writable
from judge.judging.locate import find_problem
from judge.judging.problem import BuiltProblem
from judge.model.errors import UsageError
from judge.ui import added

_force = click.option("--force", is_flag=True, help="Allow an empty input, or answers that differ.")
_runs = runs_with("group", *flags.LIMITS, "jobs")


def _adding(
    call: Invocation, name: str, work: Callable[[BuiltProblem], AddResult]
) -> CommandResult:
    store.check_name(None, call.options.group)
    problem = find_problem(call.session, call.options, name)
    require_writable(problem)
    try:
        result = work(BuiltProblem(call.session, problem))
    except Disagreement as error:
        refusal = error
        return CommandResult(
            lambda: added.refusal_document(refusal),
            lambda console: added.print_refusal(console, refusal),
            rejected=True,
        )
    return CommandResult(
        lambda: added.document(result), lambda console: added.print_added(console, result)
    )


@click.command(
    "add",
    epilog=flags.examples(
        "judge add hdu1010 case.txt", "python3 make_case.py | judge add maze --name spiral"
    ),
)
@flags.PROBLEM
@flags.INPUT
@click.option("--output", type=click.Path(readable=False), metavar="FILE", help="Its answer.")
@click.option("--name", metavar="NAME", help="The test's name.")
@_force
@_runs
def add_command(
    call: Invocation,
    problem_name: str,
    input_file: str | None,
    output: str | None,
    name: str | None,
    force: bool,
) -> CommandResult:
    """Add a test from a file, a pipe or typed text.

    The input is cleaned and validated, the reference solution answers it, and the other
    solutions are tried on it.
    """
    store.check_name(name, None)
    if output == "-" and input_file in (None, "-") and not os.isatty(0):
        raise UsageError("The input and --output can't both come from stdin.")
    stem = "added"
    if input_file and os.path.isfile(input_file):
        parsed = naming.read(Path(input_file).name)
        stem = parsed.name if parsed else Path(input_file).stem

    def work(built: BuiltProblem) -> AddResult:
        return add_test(
            built,
            call.input_file(input_file, "input"),
            call.input_file(output, "answer") if output else None,
            name or store.tidy_name(stem),
            call.options.group,
            exact_name=name is not None,
            force=force,
            ask_for_answer=lambda: call.input_file(None, "answer"),
        )

    return _adding(call, problem_name, work)


@click.command("gen", epilog=flags.examples("judge gen hdu1010 --count 20 --size 5 --group random"))
@flags.PROBLEM
@click.option("--count", type=int, default=1, metavar="N", help="How many inputs to generate.")
@click.option("--seed", type=int, metavar="N", help="The first seed; by default, the next unused.")
@click.option("--size", type=int, metavar="N", help="The size to ask the generator for.")
@_force
@_runs
def gen_command(
    call: Invocation, problem_name: str, count: int, seed: int | None, size: int | None, force: bool
) -> CommandResult:
    """Add tests from the problem's generator."""
    group = call.options.group
    return _adding(
        call, problem_name, lambda built: generate_tests(built, count, seed, size, group, force)
    )


@click.command("import", epilog=flags.examples("judge import hdu1010 data.zip --group contest"))
@flags.PROBLEM
@click.argument("source", type=flags.PATH, metavar="FOLDER|ZIP")
@_force
@_runs
def import_command(call: Invocation, problem_name: str, source: Path, force: bool) -> CommandResult:
    """Add all the tests in a folder or zip.

    Duplicates are skipped. If any other test is refused, none is added.
    """
    group = call.options.group
    return _adding(call, problem_name, lambda built: import_tests(built, source, group, force))
