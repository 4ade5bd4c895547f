"""Runs the command lines that can't share the process of the tests.

Modules translate their constants as they load, so each other language needs a process of its own.
Dask is slow to import and leaves threads behind, so it runs in forks of a process that has it.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
from functools import cache
from importlib import import_module

import in_process

from judge.model.translation import ENGLISH, use_language

SECONDS = 150
_DASK_MODULES = ("distributed.cli.dask_scheduler", "distributed.cli.dask_worker")


@cache
def _server(language, with_dask):
    """Start a server. It also ends by itself when its stdin closes."""
    command = [sys.executable, __file__, language, *(_DASK_MODULES if with_dask else ())]
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(_end, server)
    return server


def _end(server):
    server.stdin.close()
    server.stdout.close()
    server.kill()  # It may be busy with a command that a test gave up on.
    server.wait()


def _ask(server, **request):
    try:
        print(json.dumps(request), file=server.stdin, flush=True)
        return int(server.stdout.readline())
    except BaseException:
        _server.cache_clear()  # Its reply would be taken for that of the next command.
        raise


def run(arguments, folder, environment, streams, language):
    """Do as `in_process.run` does, but in a server if the command needs one."""
    command = [arguments, str(folder), environment, streams]
    if "--scheduler" in arguments:
        server = _server(language, with_dask=True)
        return _ask(server, command=command, in_fork_of="judge.cli", wait=True)
    if language != ENGLISH:
        return _ask(_server(language, with_dask=False), command=command)
    return in_process.run(*command)


def start_with_dask(module, arguments, folder, environment, streams):
    """Start a module's `main`, and return its process id. That is not reused while tests run."""
    command = [arguments, str(folder), environment, streams]
    return _ask(_server(ENGLISH, with_dask=True), command=command, in_fork_of=module)


def _become(module, arguments, folder, environment, streams):
    """Turn this fork into a run of the module's `main`."""
    signal.alarm(SECONDS)
    os.chdir(folder)
    in_process.replace_environment(environment)
    for number, mode in enumerate(("rb", "ab", "ab")):
        with open(streams[number], mode) as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:] = arguments
    sys.exit(import_module(module).main())


def _answer(command, in_fork_of=None, wait=False):
    if not in_fork_of:
        return in_process.run(*command)
    pid = os.fork()
    if not pid:
        _become(in_fork_of, *command)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) if wait else pid


def _serve(language, *modules):
    use_language(language)  # This comes before any import of a module with messages.
    import reused_sandboxes
    import shortcuts

    del sys.path[0]  # The folders in tests/ must not be taken for modules.
    for name in modules:
        import_module(name)
    shortcuts.install()
    if not modules:  # A fork may be killed, and tests look at what it leaves behind.
        reused_sandboxes.install()
    gc.freeze()  # A collection in a fork would otherwise copy every page that holds an object.
    while line := sys.stdin.readline():
        os.write(1, b"%d\n" % _answer(**json.loads(line)))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
