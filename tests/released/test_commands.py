"""Each released flag, exit code and JSON key is still there. Releases only add to these tables."""

import shlex
import tomllib

import click
import pytest
from released.scenarios import HERE, keys, set_up

from judge.commands.app import commands

RELEASED = tomllib.loads((HERE / "commands.toml").read_text())


def describe(flag):
    """As `--time-limit=float`, `--test=text...` or `--seed=integer(1)`."""
    kind = flag.type.name.split()[0]
    if flag.multiple:
        kind += "..."
    names = "/".join(flag.opts)
    if flag.is_flag:
        return names
    has_default = isinstance(flag.default, int | float)
    return f"{names}={kind}({flag.default:g})" if has_default else f"{names}={kind}"


@pytest.mark.parametrize("name", RELEASED["flags"])
def test_flags(name):
    command = commands.get_command(click.Context(commands), name)
    flags = {describe(p) for p in command.params if isinstance(p, click.Option)}
    assert set(RELEASED["flags"][name].split()) - flags == set()


@pytest.mark.parametrize("run", RELEASED["run"], ids=lambda run: run["command"])
def test_exit_code_and_json_keys(judge, run):
    set_up(judge.folder)
    outcome = judge(*shlex.split(run["command"]), "--json")
    assert (outcome.code, outcome.json["format"]) == (run["exit"], 1), outcome
    found = keys(outcome.json)
    # A key listed without a type may be null, or not, from one machine or run to the next.
    found |= {key.partition(":")[0] for key in found}
    released = " ".join(RELEASED["keys"][name] for name in run["keys"].split())
    assert set(released.split()) - found == set()


@pytest.mark.parametrize("command", ["submit right.py --tests t", "submit wrong.py --tests t"])
def test_json_does_not_change_the_exit_code(judge, command):
    set_up(judge.folder)
    [run] = [run for run in RELEASED["run"] if run["command"] == command]
    assert judge(*command.split()).code == run["exit"]


def test_commands_that_print_no_json(judge):
    assert [judge(*words).code for words in ([], ["-h"], ["--version"])] == [0, 0, 0]
    assert [judge("completion", shell).code for shell in ("bash", "zsh", "fish")] == [0, 0, 0]
