"""judge doctor"""

from dataclasses import asdict

import click

from judge.cli import flags
from judge.cli.exits import DONE
from judge.report.checkup import print_checkup
from judge.report.display import Display
from judge.report.documents import print_json
from judge.workflows.doctor import examine
from judge.workflows.options import Options
from judge.workflows.workbench import Workbench


@click.command("doctor", epilog=flags.examples("judge doctor"))
@flags.shared_flags()
def doctor_command(options: Options, as_json: bool) -> int:
    """List the languages found, and what can be measured."""
    with Display(silent=as_json) as display, Workbench(options, display) as bench:
        checkup = examine(bench)
    if as_json:
        print_json(asdict(checkup))
    else:
        print_checkup(display.console, checkup)
    return DONE
