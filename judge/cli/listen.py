"""judge listen"""

import shlex

import click

from judge.cli import flags
from judge.cli.exits import DONE
from judge.model.errors import UsageError
from judge.model.words import counted
from judge.report.plain import one_line
from judge.report.terminal import describe_limits
from judge.workflows.listen import Arrival, open_listener
from judge.workflows.options import Options
from judge.workflows.scaffold import workspace_to_write


def _announce(news: Arrival | str) -> None:
    if isinstance(news, str):
        lines = [f"Refused a request. {news}"]
    elif not news.new:
        lines = [f"{news.problem} is here already, and is left as it is."]
    else:
        offer = news.offer
        samples = "interactive" if offer.interactive else counted(len(offer.samples), "sample")
        lines = [f"Added {offer.title} ({samples}, {describe_limits(offer.limits)})"]
        if offer.interactive:
            lines.append("  It needs an interactor and tests of your own: see docs/interactive.md.")
        if offer.uses_files:
            lines.append("  Its own judge uses files; here a solution uses stdin and stdout.")
        lines.append(f"  judge submit {shlex.quote(news.problem)} SOLUTION")
    print("\n".join(map(one_line, lines)), flush=True)


@click.command("listen", epilog=flags.examples("judge listen", "judge listen --port 27121"))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port to listen on.")
@flags.shared_flags()
def listen_command(port: int | None, options: Options, as_json: bool) -> int:
    """Receive problems from Competitive Companion.

    Click the browser extension's button on a problem or a contest, and it appears in the
    workspace with its samples and limits.
    """
    if as_json:
        raise UsageError("`judge listen` runs until it is stopped, so it has no --json.")
    workspace = workspace_to_write(options.root)
    with open_listener(workspace, port, _announce) as listener:
        address = f"127.0.0.1:{listener.server_address[1]}"
        print(f"Listening on {address}; Ctrl-C stops.")
        print(one_line(f"Problems go to {workspace.root}."), flush=True)
        try:
            listener.serve_forever()
        finally:
            listener.writing.acquire()  # a problem that is being written is finished first
    return DONE
