"""Runs every command in the same way: its session, its display, its JSON and its exit code."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from judge.commands import flags
from judge.engine.pool import Pool
from judge.files.checks import check_size
from judge.judging.options import Options
from judge.judging.session import Session
from judge.ui.display import Display
from judge.ui.documents import Document, print_json

if TYPE_CHECKING:
    from rich.console import Console
DONE, REJECTED, UNUSABLE, JUDGE_ERROR, INTERRUPTED = 0, 1, 2, 3, 130
Show = Callable[["Console"], None]


class CommandResult(NamedTuple):
    """A command's result. It is either made into JSON or shown, so both are functions."""

    document: Callable[[], Document] = dict
    show: Show = lambda console: None
    rejected: bool = False
    judge_error: bool = False
    interrupted: bool = False

    @property
    def exit_code(self) -> int:
        if self.interrupted:
            return INTERRUPTED
        if self.judge_error:
            return JUDGE_ERROR
        return REJECTED if self.rejected else DONE


class Invocation(NamedTuple):
    """What a command is given, beside its own arguments and flags."""

    session: Session
    options: Options
    display: Display
    as_json: bool

    def show(self, show: Show) -> None:
        """Prints something now, unless the user asked for JSON."""
        self.display.clear()
        if not self.as_json:
            show(self.display.console)

    def input_file(self, word: str | None, what: str) -> Path:
        """The named file, or a copy of stdin (no name, or `-`) or of a pipe such as <(...)."""
        name = None if word == "-" else word
        if name and (os.path.isfile(name) or os.path.isdir(name) or not os.path.exists(name)):
            return Path(name)
        self.display.clear()
        if not name and os.isatty(0):
            prompt = f"Type or paste the {what}, then press Ctrl-D on a line of its own."
            print(prompt, file=sys.stderr)
        path = self.session.new_folder() / what
        with (
            open(name or 0, "rb", buffering=0, closefd=bool(name)) as stream,
            path.open("wb") as file,
        ):
            while block := stream.read(1 << 16):
                file.write(block)
                check_size(Path(f"the {what}"), file.tell())
        return path


def runs_with(*shared: str) -> Callable[[Callable[..., CommandResult]], Callable[..., int]]:
    """Makes a command of a function from an Invocation to a CommandResult.

    The command gets these shared flags, --root and --json.
    """
    names = (*shared, "root")

    def decorate(body: Callable[..., CommandResult]) -> Callable[..., int]:
        @click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
        @functools.wraps(body)
        def command(as_json: bool, **values: Any) -> int:
            options = Options(**{name: values.pop(name) for name in names})
            display = Display(silent=as_json)
            with Session(Pool(options.jobs), options.root, display) as session:
                session.callback(display.clear)
                invocation = Invocation(session, options, display, as_json)
                result = body(invocation, **values)
                if not session.has_work_left:
                    session.pool.begin_shutdown()  # the supervisors clean up while we print
                invocation.show(result.show)
                if as_json:
                    print_json(result.document())
                if not result.interrupted:
                    sys.stdout.flush()
                    with contextlib.suppress(KeyboardInterrupt):  # the result stands
                        session.prepare_next_time()
            return result.exit_code

        for name in reversed(names):
            flags.shared_flag(name)(command)
        return command

    return decorate
