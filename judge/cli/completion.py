"""judge completion"""

import click
from click.shell_completion import get_completion_class

from judge.cli import flags
from judge.cli.exits import DONE


@click.command(
    "completion",
    epilog=flags.examples(
        'eval "$(judge completion bash)"    # in ~/.bashrc; likewise for zsh',
        "judge completion fish > ~/.config/fish/completions/judge.fish",
    ),
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion_command(context: click.Context, shell: str) -> int:
    """Print the script that gives a shell tab completion."""
    completion = get_completion_class(shell)
    assert completion
    click.echo(completion(context.find_root().command, {}, "judge", "_JUDGE_COMPLETE").source())
    return DONE
