"""The flags and the results that all commands which write tests share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from judge.commands.runner import CommandResult
from judge.judging.adding import AddResult, Disagreement
from judge.ui import added

FORCE = click.option("--force", is_flag=True, help="Allow an empty input, or answers that differ.")
OUTPUT = click.option(
    "--output", type=click.Path(readable=False), metavar="FILE", help="Its answer."
)


def refusing(body: Callable[..., CommandResult]) -> Callable[..., CommandResult]:
    """Makes a command show a Disagreement, and exit with 1."""

    @functools.wraps(body)
    def command(*arguments: Any, **values: Any) -> CommandResult:
        try:
            return body(*arguments, **values)
        except Disagreement as error:
            refusal = error
        return CommandResult(
            lambda: added.refusal_document(refusal),
            lambda console: added.print_refusal(console, refusal),
            rejected=True,
        )

    return command


def shown_as_added(result: AddResult) -> CommandResult:
    return CommandResult(
        lambda: added.document(result), lambda console: added.print_added(console, result)
    )
