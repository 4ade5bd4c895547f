"""The flags of judge compare."""

from pathlib import Path

import click

from judge.analysis.counting import MAX_CALLS
from judge.commands import flags
from judge.commands.compare import report
from judge.commands.compare.compare import Plan, compare, split_words
from judge.commands.compare.report import comparison_document
from judge.commands.compare.sizes import parse_sizes
from judge.commands.runner import CommandResult, Invocation, runs_with
from judge.model.errors import UsageError
from judge.model.verdict import Verdict
from judge.ui.files import check_writable


@click.command(
    "compare",
    epilog=flags.examples(
        "judge compare hdu1010",
        "judge compare hdu1010 no_pruning parity --count",
        "judge compare hdu1010 --sizes 3..7 --html growth.html",
        "judge compare old.cpp new.cpp --tests samples/",
    ),
)
@flags.words("[PROBLEM] [SOLUTION]...")
@click.option("--seconds", default=10.0, metavar="S", help="Repeat for this long (default 10).")
@click.option("--count", is_flag=True, help="Count calls of each solution's own functions.")
@click.option(
    "--max-calls", type=int, metavar="N", help=f"Count up to N on a test ({MAX_CALLS:,})."
)
@click.option("--sizes", metavar="A..B", help="Chart time and calls on generated inputs.")
@click.option("--seed", default=1, metavar="N", help="The generator's seed for --sizes.")
@click.option("--html", type=flags.PATH, metavar="FILE", help="Write a page with tables and plots.")
@click.option("--plot", type=flags.PATH, metavar="FILE", help="Write the plots as .png or .svg.")
@click.option("--markdown", is_flag=True, help="Print the tables as Markdown.")
@click.option("--test", "test_names", multiple=True, metavar="NAME", help="Use this test alone.")
@runs_with(*flags.TESTS, *flags.LIMITS, *flags.CHECKING, *flags.BUILDING, "isolate", "jobs")
def compare_command(
    call: Invocation,
    words: tuple[str, ...],
    seconds: float,
    count: bool,
    max_calls: int | None,
    sizes: str | None,
    seed: int,
    html: Path | None,
    plot: Path | None,
    markdown: bool,
    test_names: tuple[str, ...],
) -> CommandResult:
    """Time solutions side by side, and say which is faster.

    The first SOLUTION is the baseline. With PROBLEM alone, it runs the problem's ladder of
    solutions and shows what each step gains. Timed runs go one at a time, whatever --jobs says,
    and every output is checked.
    """
    if markdown and call.as_json:
        raise UsageError("Choose one of --markdown and --json.")
    check_writable(html=html, plot=plot)
    plan = Plan(seconds, count, test_names, () if sizes is None else parse_sizes(sizes), seed)
    if max_calls is not None:
        plan = plan._replace(counted=True, max_calls=max_calls)
    result = compare(call.session, call.options, *split_words(call.session, words), plan)
    # Files come first: a reader that closes the pipe must not cost the measurements.
    written = report.write_files(result, html, plot)
    return CommandResult(
        lambda: comparison_document(result),
        lambda console: (
            report.print_markdown(result)
            if markdown
            else report.print_comparison(console, result, written)
        ),
        rejected=not result.outputs_agree,
        judge_error=any(stats.verdict is Verdict.JE for stats in result.solutions),
        interrupted=result.interrupted,
    )
