"""judge submit"""

import click

from judge.cli import flags
from judge.cli.exits import INTERRUPTED, exit_code
from judge.model.results import Submission
from judge.report.display import Display
from judge.workflows.options import Options
from judge.workflows.submit import submit
from judge.workflows.workbench import Workbench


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
        from judge.cli.watch import keep_judging

        return keep_judging(
            options, problem, solution, test_names, fail_fast, as_json, rerun_command
        )
    with Display(silent=as_json) as display, Workbench(options, display) as bench:
        result = submit(bench, problem, solution, test_names, fail_fast)
        bench.pool.hang_up()  # the supervisors clean up while we print
        display.clear()
        if as_json:
            from judge.report.documents import print_json, submission_document

            print_json(submission_document(result))
        else:
            from judge.report.submission import print_submission

            print_submission(display.console, result, display.judging, rerun_command(result))
    return INTERRUPTED if result.interrupted else exit_code(result.verdict)
