"""judge verify"""

import click

from judge.commands import flags
from judge.commands.runner import DONE, JUDGE_ERROR, REJECTED
from judge.commands.verify.verify import problems_to_verify, verify
from judge.judging.options import Options
from judge.judging.session import Session
from judge.ui.display import Display
from judge.ui.documents import print_json, verification_document


@click.command(
    "verify", epilog=flags.examples("judge verify hdu1010", "judge verify path/to/package")
)
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...", shell_complete=flags.complete_words)
@flags.shared_flags(
    *flags.TESTS, *flags.LIMITS, *flags.CHECKING, "validator", "python", "sanitize", "jobs"
)
def verify_command(problems: tuple[str, ...], options: Options, as_json: bool) -> int:
    """Check a problem's tests, and its solutions' verdicts.

    Holds every solution to its stated verdict, validates every input, and reports orphaned
    files, duplicate tests and answers that the reference disagrees with. Without PROBLEM, it
    checks the whole workspace.
    """
    results = []
    with Display(silent=as_json) as display, Session(options, display) as session:
        for problem in problems_to_verify(session, problems):
            results.append(verify(session, problem))
            if not as_json:
                from judge.commands.verify.report import print_verification

                display.clear()
                if len(results) > 1:
                    display.console.print()
                print_verification(display.console, results[-1])
    if as_json:
        print_json(verification_document(results))
    if any(result.judge_error for result in results):
        return JUDGE_ERROR
    return DONE if all(result.ok for result in results) else REJECTED
