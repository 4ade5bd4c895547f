"""Runs command lines in forks of one process that has imported the judge already.

Most commands in the tests would otherwise spend longer on imports than on their work.
"""

import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

SECONDS = 150


@cache
def server():
    """It ends when its stdin closes, and so with the tests."""
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-P", __file__], stdin=pipe, stdout=pipe, text=True)


def run(arguments, folder, stdin):
    """Gives the exit code, stdout and stderr."""
    with tempfile.TemporaryDirectory() as streams:
        Path(streams, "0").write_bytes(stdin)
        request = [arguments, str(folder), dict(os.environ), streams]
        try:
            print(json.dumps(request), file=server().stdin, flush=True)
            code = int(server().stdout.readline())
        except BaseException:
            server.cache_clear()  # its reply would be taken for that of the next command
            raise
        return code, *(Path(streams, name).read_bytes() for name in "12")


def become(arguments, folder, environment, streams):
    signal.alarm(SECONDS)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, mode in enumerate(("rb", "wb", "wb")):
        with open(f"{streams}/{number}", mode) as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:] = arguments
    import_module("judge.cli").main()


def serve():
    commands = import_module("judge.commands")
    for feature in pkgutil.iter_modules(commands.__path__):
        import_module(f"judge.commands.{feature.name}{'.command' if feature.ispkg else ''}")
    for name in ("judge.judging.diagnosis.diagnose", "judge.formats.kattis.package", "jinja2"):
        import_module(name)
    while request := sys.stdin.readline():
        if not (pid := os.fork()):
            become(*json.loads(request))
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


if __name__ == "__main__":
    serve()
