"""judge list and judge show"""

import click

from judge.cli import flags
from judge.cli.exits import DONE
from judge.formats.text import read_document
from judge.model.errors import UsageError, did_you_mean
from judge.model.problem import Problem
from judge.report.catalogue import checker_name, print_list, print_problem
from judge.report.documents import Document, limits_fields, print_json
from judge.report.terminal import make_console
from judge.workflows.locate import find_problem
from judge.workflows.options import Options
from judge.workflows.workbench import Workbench


def _document(problem: Problem) -> Document:
    return {
        "id": problem.id,
        "title": problem.title,
        **limits_fields(problem.limits),
        "checker": checker_name(problem),
        "tests": [test.name for test in problem.tests],
        "optional_groups": problem.optional_groups,
        "solutions": list(problem.solutions),
    }


@click.command("list", epilog=flags.examples("judge list"))
@flags.shared_flags()
def list_command(options: Options, as_json: bool) -> int:
    """List the problems."""
    problems: dict[str, Problem | UsageError] = {}
    with Workbench(options) as bench:
        for name in bench.workspace.problem_ids():
            try:
                problems[name] = find_problem(bench, name)
            except UsageError as error:
                problems[name] = error
    if not as_json:
        print_list(make_console(), problems)
    for problem in problems.values():
        if isinstance(problem, UsageError):
            raise problem
    if as_json:
        print_json(
            {"problems": [_document(p) for p in problems.values() if isinstance(p, Problem)]}
        )
    return DONE


@click.command("show", epilog=flags.examples("judge show maze", "judge show hdu1010 --lang zh"))
@click.argument("name", metavar="PROBLEM", shell_complete=flags.complete_words)
@click.option("--lang", metavar="CODE", help="The statement's language, such as zh.")
@flags.shared_flags()
def show_command(name: str, lang: str | None, options: Options, as_json: bool) -> int:
    """Show a problem's statement, limits and solutions."""
    with Workbench(options) as bench:
        problem = find_problem(bench, name)
    statements = problem.statements
    if lang and lang not in statements:
        raise UsageError(
            f"{problem.id} has no statement in '{lang}'{did_you_mean(lang, statements)}"
        )
    path = statements.get(lang or "en") or next(iter(statements.values()), None)
    statement = read_document(path) if path else None
    if as_json:
        print_json(_document(problem) | {"statement": statement})
    else:
        print_problem(make_console(), problem, statement)
    return DONE
