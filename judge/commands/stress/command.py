"""judge stress"""

from dataclasses import replace
from pathlib import Path

import click

from judge.commands import flags
from judge.commands.runner import DONE, INTERRUPTED, REJECTED
from judge.commands.stress.report import print_stress, stress_document
from judge.commands.stress.stress import Finding, Plan, stress
from judge.commands.tests.add import add
from judge.files import store
from judge.judging.adding import AddResult, require_writable
from judge.judging.candidates import Disagreement
from judge.judging.locate import find_problem
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.errors import CompileError, UsageError
from judge.model.problem import Problem
from judge.ui import added as admission_report
from judge.ui.display import Display
from judge.ui.documents import print_json
from judge.ui.submission import print_compile_error


@click.command(
    "stress",
    epilog=flags.examples(
        "judge stress hdu1010 mine.cpp --save",
        "judge stress mine.cpp --against brute.py --generator gen.py",
        "judge stress hdu1010 parity --slowest",
    ),
)
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] SOLUTION", shell_complete=flags.complete_words
)
@click.option("--against", metavar="REF", help="The solution that gives the answers.")
@click.option(
    "--generator",
    type=click.Path(path_type=Path, readable=False),
    metavar="GEN",
    help="Prints an input for the arguments SEED SIZE.",
)
@click.option("--seconds", type=float, default=10, metavar="S", help="How long to search (10).")
@click.option("--seed", type=int, default=1, metavar="N", help="The first round's seed (1).")
@click.option("--size", type=int, metavar="N", help="Use this size in every round.")
@click.option("--slowest", is_flag=True, help="Hunt for the input that takes longest.")
@click.option("--save", is_flag=True, help="Add what is found as a test.")
@flags.shared_flags("group", *flags.LIMITS, *flags.CHECKING, "validator", *flags.BUILDING, "jobs")
def stress_command(
    words: tuple[str, ...],
    against: str | None,
    generator: Path | None,
    seconds: float,
    seed: int,
    size: int | None,
    slowest: bool,
    save: bool,
    options: Options,
    as_json: bool,
) -> int:
    """Search for a small input on which a solution fails.

    Runs the solution and the reference on generated inputs, small first, and shrinks the first
    failure.
    """
    problem_name, solution = flags.problem_and(words, "solution")
    plan = Plan(against, generator, seconds, seed, size, slowest)
    store.check_name(None, options.group)
    display, saved = Display(silent=as_json), None
    try:
        with display, Session(options, display) as session:
            problem = find_problem(session, problem_name, solution, needs_tests=False)
            if save:
                require_writable(problem)
            result = stress(session, problem, solution, plan)
            finding = result.failure or result.slowest
            if save and finding and not result.interrupted:
                saved = _save(session, problem, finding)
    except CompileError as error:
        if as_json:
            failure = {"verdict": "CE", "seed": seed, "input": "", "expected": "", "output": ""}
            print_json({"rounds": 0, "seconds": 0, "failure": failure | {"detail": str(error)}})
        else:
            print_compile_error(display.console, str(error))
        return REJECTED
    if isinstance(saved, str):
        result = replace(result, notes=(*result.notes, f"It was not saved. {saved}"))
    commands = _commands(words, options, plan, finding) if finding else {}
    if as_json:
        added = saved.added if isinstance(saved, AddResult) else []
        print_json(stress_document(result) | {"saved": added, "commands": list(commands.values())})
    else:
        print_stress(display.console, result, commands)
        if isinstance(saved, AddResult):
            display.console.print()
            admission_report.print_added(display.console, saved)
    return INTERRUPTED if result.interrupted else REJECTED if result.failure else DONE


def _save(session: Session, problem: Problem, finding: Finding) -> AddResult | str:
    """The reason if it can't be added: the finding is still worth showing."""
    answer = None if problem.interactor else finding.folder / "found.out"
    try:
        return add(
            session, problem, finding.folder / "found.in", answer, stem=f"stress-{finding.seed}"
        )
    except Disagreement as refusal:
        return f"{refusal}: {refusal.check.detail}"
    except UsageError as error:
        return str(error)


def _commands(
    words: tuple[str, ...], options: Options, plan: Plan, finding: Finding
) -> dict[str, str]:
    commands = {}
    if finding.repeatable and not plan.slowest:
        commands["Find it again:"] = flags.command_line(
            ["stress", *words],
            options,
            against=plan.against,
            generator=plan.generator,
            seed=finding.seed,
            size=finding.size,
        )
    commands["Judge this input alone:"] = flags.command_line(
        ["submit", *words], options, tests=finding.folder, group=None, validator=None
    )
    return commands
