"""judge compare"""

from pathlib import Path

import click

from judge.analysis.counting import MAX_CALLS
from judge.commands import flags
from judge.commands.runner import DONE, INTERRUPTED, JUDGE_ERROR, REJECTED
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.errors import UsageError
from judge.model.verdict import Verdict
from judge.ui.display import Display

_FILE = click.Path(path_type=Path, readable=False)


@click.command(
    "compare",
    epilog=flags.examples(
        "judge compare hdu1010",
        "judge compare hdu1010 no_pruning parity --count",
        "judge compare hdu1010 --sizes 3..7 --html growth.html",
        "judge compare old.cpp new.cpp --tests samples/",
    ),
)
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] [SOLUTION]...", shell_complete=flags.complete_words
)
@click.option("--seconds", default=10.0, metavar="S", help="Repeat for this long (default 10).")
@click.option("--count", is_flag=True, help="Count calls of each solution's own functions.")
@click.option(
    "--max-calls",
    type=int,
    metavar="N",
    help=f"Count up to N on a test (default {MAX_CALLS:,}).",
)
@click.option("--sizes", metavar="A..B", help="Chart time and calls on generated inputs.")
@click.option("--seed", default=1, metavar="N", help="The generator's seed for --sizes.")
@click.option("--html", type=_FILE, metavar="FILE", help="Write a page with tables and plots.")
@click.option("--plot", type=_FILE, metavar="FILE", help="Write the plots as .png or .svg.")
@click.option("--markdown", is_flag=True, help="Print the tables as Markdown.")
@click.option("--test", "test_names", multiple=True, metavar="NAME", help="Use this test alone.")
@flags.shared_flags(
    *flags.TESTS, *flags.LIMITS, *flags.CHECKING, *flags.BUILDING, "isolate", "jobs"
)
def compare_command(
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
    options: Options,
    as_json: bool,
) -> int:
    """Time solutions side by side, and say which is faster.

    The first SOLUTION is the baseline. With PROBLEM alone, it runs the problem's ladder and
    shows what each rung gains. Timed runs go one at a time, whatever --jobs says, and every
    output is checked.
    """
    from judge.commands.compare import files
    from judge.commands.compare.compare import compare
    from judge.commands.compare.sizes import parse_sizes
    from judge.commands.compare.solutions import split_words

    if markdown and as_json:
        raise UsageError("Choose one of --markdown and --json.")
    files.require_writable(html, plot)
    with Display(silent=as_json) as display, Session(options, display) as session:
        result = compare(
            session,
            *split_words(session, words),
            seconds,
            count or max_calls is not None,
            None if sizes is None else parse_sizes(sizes),
            test_names=test_names,
            max_calls=MAX_CALLS if max_calls is None else max_calls,
            seed=seed,
        )
    # Files come first: a reader that closes the pipe must not cost the measurements.
    written = files.write(result, html, plot)
    if as_json:
        from judge.commands.compare.document import comparison_document
        from judge.ui.documents import print_json

        print_json(comparison_document(result))
    elif markdown:
        from judge.commands.compare.markdown import as_markdown

        print(as_markdown(result))
    else:
        from judge.commands.compare.report import print_comparison

        print_comparison(display.console, result, written)
    if result.interrupted:
        return INTERRUPTED
    if any(standing.verdict is Verdict.JE for standing in result.solutions):
        return JUDGE_ERROR
    return DONE if result.outputs_agree else REJECTED
