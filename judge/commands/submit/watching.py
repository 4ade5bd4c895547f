"""judge submit --watch"""

import time
from collections.abc import Callable
from contextlib import closing

from rich.text import Text

from judge.commands.runner import INTERRUPTED
from judge.commands.submit.watch import watch
from judge.judging.options import Options
from judge.model.errors import UsageError
from judge.model.results import Submission
from judge.ui.display import Display
from judge.ui.submission import print_submission
from judge.ui.terminal import block, line

_MAX_NAMED = 6


def keep_judging(
    options: Options,
    problem: str | None,
    solution: str,
    test_names: tuple[str, ...],
    fail_fast: bool,
    as_json: bool,
    rerun_command: Callable[[Submission], str],
) -> int:
    if as_json:
        raise UsageError("--json prints one object, so it can't go with --watch.")
    display = Display()
    outcomes = watch(options, display, problem, solution, test_names, fail_fast)
    with display, closing(outcomes):
        for outcome in outcomes:
            display.clear()
            console = display.console
            console.rule(Text(time.strftime("%H:%M:%S"), "dim"), style="dim")
            if isinstance(outcome, str):
                console.print(block(outcome, "red"))
            else:
                submission, marks = outcome
                print_submission(
                    console, submission, display.judging, rerun_command(submission), marks
                )
                for word, style in (("fixed", "green"), ("broke", "red")):
                    if names := [name for name, mark in marks.items() if mark == word]:
                        listed = ", ".join(names[:_MAX_NAMED]) + ", …" * (len(names) > _MAX_NAMED)
                        console.print(line(f"{word.title()}: {listed}", style))
                if submission.interrupted:
                    break
            console.print(Text("Watching for changes; Ctrl-C stops.", "dim"))
    return INTERRUPTED
