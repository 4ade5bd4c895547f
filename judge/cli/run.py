"""judge run"""

from pathlib import Path

import click

from judge.cli import flags, typed
from judge.cli.exits import exit_code
from judge.model.words import decoded
from judge.report.display import Display
from judge.report.documents import case_document, print_json
from judge.workflows.options import Options
from judge.workflows.run import run
from judge.workflows.workbench import Workbench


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
    with Display(silent=as_json) as display, Workbench(options, display) as bench:

        def get_input() -> Path:
            display.clear()
            return typed.saved(bench, input_file, "input")

        trial = run(bench, solution, get_input)
        display.clear()
        if as_json:
            output = decoded(trial.output.read_bytes()) if trial.output else ""
            stderr = trial.result.evidence.stderr if trial.result.evidence else ""
            print_json(case_document(trial.result) | {"output": output, "stderr": stderr})
        else:
            from judge.report.terminal import make_console
            from judge.report.trial import print_output, print_trial

            if trial.output:
                print_output(trial.output)
            print_trial(make_console(stderr=True), trial)
    return exit_code(trial.result.verdict)
