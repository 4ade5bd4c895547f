"""Runs a command line of the judge in this process, as if that were a process of its own.

A new Python would spend several times as long on its imports as most commands do on their work.
"""

import contextlib
import os
import signal
import sys
import tempfile

from judge import cli

_STREAM_MODES = {"stdin": "r", "stdout": "w", "stderr": "w"}


def run(arguments, folder, environment, streams):
    """Return the command's exit code. `streams` are the paths for stdin, stdout and stderr."""
    with (
        contextlib.chdir(folder),
        _environment_set_to(environment),
        _streams_redirected_to(streams),
        _signal_handlers_kept(),
    ):
        try:
            return cli._run(arguments)
        except SystemExit as leaving:
            return leaving.code


def replace_environment(variables):
    for name in os.environ.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables)
    tempfile.tempdir = None  # It is worked out anew from the environment.


@contextlib.contextmanager
def _environment_set_to(environment):
    original = dict(os.environ)
    replace_environment(environment)
    try:
        yield
    finally:
        replace_environment(original)


@contextlib.contextmanager
def _streams_redirected_to(paths):
    """Redirect both the descriptors, which child processes inherit, and Python's own streams."""
    with contextlib.ExitStack() as undo:
        for descriptor, (name, mode) in enumerate(_STREAM_MODES.items()):
            original = os.dup(descriptor)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, descriptor)
            undo.callback(setattr, sys, name, getattr(sys, name))
            with open(paths[descriptor], mode) as file:
                os.dup2(file.fileno(), descriptor)
            stream = undo.enter_context(open(descriptor, mode, encoding="utf-8", closefd=False))
            setattr(sys, name, stream)
        yield


@contextlib.contextmanager
def _signal_handlers_kept():
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    handlers = {number: signal.getsignal(number) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
