"""judge grade"""

from dataclasses import replace
from pathlib import Path

import click

from judge.commands import flags
from judge.commands.runner import DONE, INTERRUPTED, JUDGE_ERROR
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.errors import UsageError
from judge.ui.display import Display
from judge.ui.files import check_writable

_FILE = click.Path(path_type=Path, readable=False)


@click.command(
    "grade",
    epilog=flags.examples(
        "judge grade hdu1010 submissions.zip --csv marks.csv",
        "judge grade homework/ --tests samples/ --html marks.html",
        "judge grade hdu1010 submissions.zip --scheduler tcp://127.0.0.1:8786",
    ),
)
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] FOLDER|ZIP", shell_complete=flags.complete_words
)
@click.option("--csv", type=_FILE, metavar="FILE", help="Write the marks for a spreadsheet.")
@click.option("--html", type=_FILE, metavar="FILE", help="Write a page with the first failures.")
@click.option("--scheduler", metavar="ADDRESS", help="Judge on this Dask cluster.")
@click.option("--fresh", is_flag=True, help="Judge again what an earlier run finished.")
@click.option("--no-isolate", is_flag=True, help="Let submissions reach files and the network.")
@flags.shared_flags(*flags.TESTS, *flags.LIMITS, *flags.CHECKING, "python", "sanitize", "jobs")
def grade_command(
    words: tuple[str, ...],
    csv: Path | None,
    html: Path | None,
    scheduler: str | None,
    fresh: bool,
    no_isolate: bool,
    options: Options,
    as_json: bool,
) -> int:
    """Judge a whole class, with each submission isolated.

    FOLDER|ZIP holds one file, folder or zip for each student, as course sites export them.
    PROBLEM is an id or the path of a Kattis package; leave it out with --tests. After an
    interruption, the same command goes on where it stopped.
    """
    from judge.commands.grade import document, page, sheet
    from judge.commands.grade import report as table
    from judge.commands.grade.grade import grade

    problem, submissions = flags.problem_and(words, "folder or zip of submissions")
    if not submissions:  # as from an unset variable; as a path, it would be this folder
        raise UsageError("The name of the folder or zip is empty.")
    outputs = {flag: path for flag, path in (("--csv", csv), ("--html", html)) if path}
    check_writable(outputs)
    isolating = replace(options, isolate=not no_isolate)
    with Display(silent=as_json) as display, Session(isolating, display) as session:
        grading = grade(session, problem, Path(submissions), scheduler, fresh, outputs.values())
        if csv and not grading.interrupted:
            sheet.write_sheet(csv, grading)
        if html and not grading.interrupted:
            page.write_page(html, grading)
    if as_json:
        from judge.ui.documents import print_json

        print_json(document.grading_document(grading))
    elif grading.interrupted:
        again = flags.command_line(
            ["grade", *words],
            options,
            csv=csv,
            html=html,
            scheduler=scheduler,
            no_isolate=no_isolate,
        )
        table.print_interruption(display.console, grading, again)
    else:
        table.print_grading(display.console, grading, outputs.values())
    if grading.interrupted:
        return INTERRUPTED
    return JUDGE_ERROR if grading.judge_errors else DONE
