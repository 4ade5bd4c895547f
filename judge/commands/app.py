"""The group of commands, and the one place where an error becomes a message and an exit code."""

import importlib
import io
import os
import signal
import sys
from types import FrameType

import click

from judge import __version__
from judge.commands import flags
from judge.commands.runner import INTERRUPTED, JUDGE_ERROR, UNUSABLE
from judge.model.errors import MACHINE_FAULTS, JudgeError, UsageError, describe_error, did_you_mean
from judge.ui.documents import print_json
from judge.ui.plain import escape_controls

# The commands under their headings in --help, each with its folder in commands/, which is loaded
# only when the command is used.
_SECTIONS = {
    "Judge a solution, and see why it fails": {
        "submit": "submit",
        "run": "submit",
        "stress": "stress",
    },
    "Add tests, and look after them": dict.fromkeys(("add", "gen", "import", "tests"), "tests"),
    "See what pruning saves": {name: name for name in ("pruning", "compare", "trace")},
    "Problems": {
        **dict.fromkeys(("list", "show", "init", "new", "listen"), "workspace"),
        "verify": "verify",
    },
    "More": {"grade": "grade", "doctor": "workspace", "completion": "workspace"},
}
_MODULES = {name: folder for section in _SECTIONS.values() for name, folder in section.items()}
_OWN_FLAGS = ("--help", "--version")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the commands by what they are for, and only then the flags."""
        width = max(map(len, _MODULES))
        for heading, names in _SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            rows = [(f"{own.name:{width}}", own.get_short_help_str(64)) for own in commands]
            with formatter.section(heading):
                formatter.write_dl(rows)
        click.Command.format_options(self, ctx, formatter)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            module = importlib.import_module(f"judge.commands.{_MODULES[cmd_name]}.command")
            command: click.Command = getattr(module, f"{cmd_name}_command")
            return command
        if ctx.resilient_parsing:
            return None
        raise UsageError(f"There is no command '{cmd_name}'{did_you_mean(cmd_name, _MODULES)}")


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=flags.examples(
        "judge submit hdu1010 parity",
        "judge submit a.cpp --tests samples/",
        "judge add a.cpp",
        "judge pruning a.cpp",
    ),
)
@click.version_option(__version__, message="judge %(version)s")
@click.pass_context
def commands(context: click.Context) -> None:
    """A local online judge: run a solution on tests, and see at once why it failed."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def _terminate(number: int, frame: FrameType | None) -> None:
    sys.exit(128 + number)  # unwinds, so that the terminal and half-written files are restored


def run(arguments: list[str]) -> int:
    """Runs one command line, and returns its exit code."""
    # A closed descriptor would be given to the next file that is opened.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        continue
    os.close(descriptor)
    sys.stderr = sys.stderr or io.StringIO()
    if sys.stdout is None:
        print("judge: Stdout is closed. To hide the output, use > /dev/null.", file=sys.stderr)
        return UNUSABLE
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    signal.signal(signal.SIGTERM, _terminate)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, _terminate)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has it ignored
    try:
        return _run_command(arguments)
    except (BrokenPipeError, SystemExit) as error:
        # At a closed pipe, click and rich exit with 1, which here would mean a rejection.
        if isinstance(error, SystemExit) and error.code != 1:
            raise
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        return 128 + signal.SIGPIPE


def _wrapped(message: str) -> str:
    """Breaks a message's first line between words. Any more lines are a compiler's."""
    import shutil
    import textwrap

    first, *rest = message.split("\n")
    width = shutil.get_terminal_size().columns
    lines = textwrap.wrap(first, width, break_long_words=False, break_on_hyphens=False)
    return "\n".join([*lines, *rest])


def _run_command(arguments: list[str]) -> int:
    try:
        if arguments[1:] and arguments[0].startswith("--") and arguments[0] not in _OWN_FLAGS:
            raise UsageError(f"Flags such as {arguments[0]} follow the command's name.")
        return int(commands.main(arguments, prog_name="judge", standalone_mode=False) or 0)
    except click.Abort:
        message, code = "Interrupted.", INTERRUPTED
    except click.ClickException as error:
        message, code = error.format_message(), UNUSABLE
    except UsageError as error:
        message, code = str(error), UNUSABLE
    except JudgeError as error:
        message, code = str(error), JUDGE_ERROR
    except OSError as error:
        message = f"{describe_error(error)}."
        code = JUDGE_ERROR if error.errno in MACHINE_FAULTS else UNUSABLE
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        message, code = f"This is a bug in judge: {error!r}", JUDGE_ERROR
    if "--json" in arguments:
        print_json({"error": message})
    else:
        text = f"{'JE' if code == JUDGE_ERROR else 'judge'}: {escape_controls(message)}"
        print(_wrapped(text) if sys.stderr.isatty() else text, file=sys.stderr)
    return code
