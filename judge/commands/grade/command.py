"""The flags of judge grade."""

from dataclasses import replace
from pathlib import Path

import click

from judge.commands import flags
from judge.commands.grade import files, report
from judge.commands.grade.grade import grade
from judge.commands.runner import CommandResult, Invocation, runs_with
from judge.model.errors import UsageError
from judge.ui.files import check_writable


@click.command(
    "grade",
    epilog=flags.examples(
        "judge grade hdu1010 submissions.zip --csv marks.csv",
        "judge grade homework/ --tests samples/ --html marks.html",
        "judge grade hdu1010 submissions.zip --scheduler tcp://127.0.0.1:8786",
    ),
)
@flags.words("[PROBLEM] FOLDER|ZIP")
@click.option("--csv", type=flags.PATH, metavar="FILE", help="Write the marks for a spreadsheet.")
@click.option("--html", type=flags.PATH, metavar="FILE", help="Write a page with first failures.")
@click.option("--scheduler", metavar="ADDRESS", help="Judge on this Dask cluster.")
@click.option("--fresh", is_flag=True, help="Judge again what an earlier run finished.")
@click.option("--no-isolate", is_flag=True, help="Let submissions reach files and the network.")
@runs_with(*flags.TESTS, *flags.LIMITS, *flags.CHECKING, *flags.COMPILING, "sanitize", "jobs")
def grade_command(
    call: Invocation,
    words: tuple[str, ...],
    csv: Path | None,
    html: Path | None,
    scheduler: str | None,
    fresh: bool,
    no_isolate: bool,
) -> CommandResult:
    """Judge a whole class, with each submission isolated.

    FOLDER|ZIP holds one file, folder or zip for each student, as course sites export them.
    PROBLEM is an id or the path of a Kattis package; leave it out with --tests. After an
    interruption, the same command goes on where it stopped.
    """
    problem, export = flags.problem_and(words, "folder or zip of submissions")
    if not export:  # as from an unset variable; as a path, it would be this folder
        raise UsageError("The name of the folder or zip is empty.")
    check_writable(csv=csv, html=html)
    options, outputs = replace(call.options, isolate=not no_isolate), [p for p in (csv, html) if p]
    grading = grade(call.session, options, problem, Path(export), scheduler, fresh, outputs)
    if csv and not grading.interrupted:
        files.write_csv(csv, grading)
    if html and not grading.interrupted:
        files.write_html(html, grading)
    own = {"csv": csv, "html": html, "scheduler": scheduler, "no_isolate": no_isolate}
    again = flags.command_line(["grade", *words], call.options, **own)
    return CommandResult(
        lambda: report.grading_document(grading),
        lambda console: report.print_grading(console, grading, outputs, again),
        judge_error=bool(grading.judge_errors),
        interrupted=grading.interrupted,
    )
