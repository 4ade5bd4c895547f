"""judge list and judge show"""

import os
import shlex
from dataclasses import asdict
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from judge.commands import flags
from judge.commands.runner import DONE
from judge.commands.workspace.doctor import examine
from judge.commands.workspace.listen import Arrival, open_listener
from judge.commands.workspace.report import checker_name, print_checkup, print_list, print_problem
from judge.commands.workspace.scaffold import (
    Created,
    init_workspace,
    new_problem,
    workspace_to_write,
)
from judge.files.text import read_text
from judge.judging.locate import find_problem
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.errors import UsageError, did_you_mean
from judge.model.problem import Problem
from judge.model.words import pluralize
from judge.ui.display import Display
from judge.ui.documents import Document, limits_fields, print_json
from judge.ui.plain import escape_controls, one_line
from judge.ui.terminal import describe_limits, make_console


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
    with Session(options) as session:
        for name in session.workspace.problem_ids():
            try:
                problems[name] = find_problem(session, name)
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
    with Session(options) as session:
        problem = find_problem(session, name)
    statements = problem.statements
    if lang and lang not in statements:
        raise UsageError(
            f"{problem.id} has no statement in '{lang}'{did_you_mean(lang, statements)}"
        )
    path = statements.get(lang or "en") or next(iter(statements.values()), None)
    statement = read_text(path) if path else None
    if as_json:
        print_json(_document(problem) | {"statement": statement})
    else:
        print_problem(make_console(), problem, statement)
    return DONE


def _report(created: Created, as_json: bool, text: str) -> int:
    if as_json:
        print_json({"root": str(created.root), "created": created.files, "kept": created.kept})
    else:
        print(escape_controls(text))
    return DONE


@click.command("new", epilog=flags.examples("judge new two-sum"))
@click.argument("problem_id", metavar="ID")
@flags.shared_flags()
def new_command(problem_id: str, options: Options, as_json: bool) -> int:
    """Create the smallest problem that works."""
    created = new_problem(options.root, problem_id)
    files = "".join(f"  {os.path.relpath(created.root / name)}\n" for name in created.files)
    text = (
        f"Created {problem_id}, which for now asks for the sum of some numbers:\n{files}\n"
        "Next:\n"
        f"  1. See it work:  judge submit {problem_id} reference\n"
        "  2. Put your own statement, reference solution and sample in those files.\n"
        f"  3. Add a test:   judge add {problem_id}\n"
        f"  4. Check it all: judge verify {problem_id}"
    )
    return _report(created, as_json, text)


@click.command("init", epilog=flags.examples("judge init practice"))
@click.argument("folder", type=click.Path(path_type=Path), metavar="[DIR]", required=False)
@flags.shared_flags()
def init_command(folder: Path | None, options: Options, as_json: bool) -> int:
    """Create a workspace with the bundled problems.

    Files that are there already are kept as they are.
    """
    folder = folder or options.root or Path()
    created = init_workspace(folder)
    kept = f", and kept {len(created.kept)} that were there" if created.kept else ""
    go = "" if folder.resolve() == Path.cwd() else f"cd {shlex.quote(str(folder))} && "
    wrote = f"Wrote {pluralize(len(created.files), 'file')} in {created.root}{kept}."
    text = f"{wrote}\nNext: {go}judge list"
    return _report(created, as_json, text)


def _announce(news: Arrival | str) -> None:
    if isinstance(news, str):
        lines = [f"Refused a request. {news}"]
    elif not news.new:
        lines = [f"{news.problem} is here already, and is left as it is."]
    else:
        offer = news.offer
        samples = "interactive" if offer.interactive else pluralize(len(offer.samples), "sample")
        lines = [f"Added {offer.title} ({samples}, {describe_limits(offer.limits)})"]
        if offer.interactive:
            lines.append("  It needs an interactor and tests of your own: see docs/interactive.md.")
        if offer.uses_files:
            lines.append("  Its own judge uses files; here a solution uses stdin and stdout.")
        lines.append(f"  judge submit {shlex.quote(news.problem)} SOLUTION")
    print("\n".join(map(one_line, lines)), flush=True)


@click.command("listen", epilog=flags.examples("judge listen", "judge listen --port 27121"))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port to listen on.")
@flags.shared_flags()
def listen_command(port: int | None, options: Options, as_json: bool) -> int:
    """Receive problems from Competitive Companion.

    Click the browser extension's button on a problem or a contest, and it appears in the
    workspace with its samples and limits.
    """
    if as_json:
        raise UsageError("`judge listen` runs until it is stopped, so it has no --json.")
    workspace = workspace_to_write(options.root)
    with open_listener(workspace, port, _announce) as listener:
        address = f"127.0.0.1:{listener.server_address[1]}"
        print(f"Listening on {address}; Ctrl-C stops.")
        print(one_line(f"Problems go to {workspace.root}."), flush=True)
        try:
            listener.serve_forever()
        finally:
            listener.writing.acquire()  # a problem that is being written is finished first
    return DONE


@click.command("doctor", epilog=flags.examples("judge doctor"))
@flags.shared_flags()
def doctor_command(options: Options, as_json: bool) -> int:
    """List the languages found, and what can be measured."""
    with Display(silent=as_json) as display, Session(options, display) as session:
        checkup = examine(session)
    if as_json:
        print_json(asdict(checkup))
    else:
        print_checkup(display.console, checkup)
    return DONE


@click.command(
    "completion",
    epilog=flags.examples(
        'eval "$(judge completion bash)"    # in ~/.bashrc; likewise for zsh',
        "judge completion fish > ~/.config/fish/completions/judge.fish",
    ),
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion_command(context: click.Context, shell: str) -> int:
    """Print the script that gives a shell tab completion."""
    completion = get_completion_class(shell)
    assert completion
    click.echo(completion(context.find_root().command, {}, "judge", "_JUDGE_COMPLETE").source())
    return DONE
