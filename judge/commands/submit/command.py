"""judge submit"""

from pathlib import Path

import click

from judge.commands import flags
from judge.commands import stdin as typed
from judge.commands.runner import INTERRUPTED, exit_code
from judge.commands.submit.run import run
from judge.commands.submit.submit import submit
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.results import Submission
from judge.model.words import decoded
from judge.ui.display import Display
from judge.ui.documents import case_document, print_json


@click.command(
    "submit",
    epilog=flags.examples(
        "judge submit hdu1010 parity",
        "judge submit maze mine.cpp --watch",
        "judge submit a.cpp --tests samples/ --time-limit 1",
    ),
)
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] SOLUTION", shell_complete=flags.complete_words
)
@click.option("--test", "test_names", multiple=True, metavar="NAME", help="Run this test alone.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first failure.")
@click.option("--watch", is_flag=True, help="Judge again on each save.")
@flags.shared_flags(
    *flags.TESTS, *flags.LIMITS, *flags.CHECKING, *flags.BUILDING, "isolate", "jobs"
)
def submit_command(
    words: tuple[str, ...],
    test_names: tuple[str, ...],
    fail_fast: bool,
    watch: bool,
    options: Options,
    as_json: bool,
) -> int:
    """Judge a solution, and explain its first failure.

    PROBLEM is an id or the path of a Kattis package. Leave it out where tests lie beside the
    solution or in test/ there. SOLUTION is a source file, an executable, or the name of one of
    the problem's solutions.
    """
    problem, solution = flags.problem_and(words, "solution")

    def rerun_command(submission: Submission) -> str:
        if not (failure := submission.first_failure):
            return ""
        return flags.command_line(["submit", *words], options, group=None, test=failure.name)

    if watch:
        from judge.commands.submit.watching import keep_judging

        return keep_judging(
            options, problem, solution, test_names, fail_fast, as_json, rerun_command
        )
    with Display(silent=as_json) as display, Session(options, display) as session:
        result = submit(session, problem, solution, test_names, fail_fast)
        session.pool.hang_up()  # the supervisors clean up while we print
        display.clear()
        if as_json:
            from judge.ui.documents import print_json, submission_document

            print_json(submission_document(result))
        else:
            from judge.ui.submission import print_submission

            print_submission(display.console, result, display.judging, rerun_command(result))
    return INTERRUPTED if result.interrupted else exit_code(result.verdict)


@click.command(
    "run", epilog=flags.examples("judge run a.cpp case.txt", "echo 20 22 | judge run a.py")
)
@click.argument("solution", type=click.Path(readable=False))
@click.argument("input_file", type=click.Path(readable=False), metavar="[INPUT]", required=False)
@flags.shared_flags(*flags.LIMITS, "binary", *flags.BUILDING, "isolate")
def run_command(solution: str, input_file: str | None, options: Options, as_json: bool) -> int:
    """Run a solution once, on a file or on typed input.

    Its output goes to stdout, and its time and memory to stderr.
    """
    with Display(silent=as_json) as display, Session(options, display) as session:

        def get_input() -> Path:
            display.clear()
            return typed.saved(session, input_file, "input")

        trial = run(session, solution, get_input)
        display.clear()
        if as_json:
            output = decoded(trial.output.read_bytes()) if trial.output else ""
            stderr = trial.result.evidence.stderr if trial.result.evidence else ""
            print_json(case_document(trial.result) | {"output": output, "stderr": stderr})
        else:
            from judge.commands.submit.report import print_output, print_run
            from judge.ui.terminal import make_console

            if trial.output:
                print_output(trial.output)
            print_run(make_console(stderr=True), trial)
    return exit_code(trial.result.verdict)
