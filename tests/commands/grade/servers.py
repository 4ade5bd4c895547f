"""A real Dask scheduler and workers, all on loopback."""

import json
import os
import signal

import command_server
from support import alive, outcome_of, wait_until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class ForkedProcess:
    """A process that was spared the seconds that it takes to import Dask."""

    def __init__(self, pid):
        self.pid = pid

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)

    def wait(self):
        wait_until(lambda: not alive(self.pid), command_server.SECONDS)


class Servers:
    def __init__(self, folder):
        self.folder = folder
        self._processes = []
        self._scheduler_file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "scheduler", "--port", "0")

    @property
    def address(self):
        def written():
            try:
                return json.loads(self._scheduler_file.read_text())["address"]
            except (OSError, ValueError):
                return None

        return wait_until(written)

    def worker(self, name, *more_flags, **env):
        flags = ("--no-nanny", "--nthreads", "1", "--local-directory", self.folder / "dask")
        return self._start(name, "worker", *flags, *more_flags, **env)

    def start_grader(self, folder, *arguments):
        """Start a command of the judge in a fork. Its exit code can't be had."""
        streams = [os.devnull, str(self.folder / "grader.out"), str(self.folder / "grader.err")]
        pid = command_server.start_with_dask(
            "judge.cli", arguments, folder, dict(os.environ), streams
        )
        process = ForkedProcess(pid)
        self._processes.append(process)
        return process

    def finish_grader(self, process):
        process.wait()
        out, err = ((self.folder / name).read_bytes() for name in ("grader.out", "grader.err"))
        return outcome_of(None, out, err)

    def wait_for(self, *names):
        for name in names:
            log = self.folder / f"{name}.log"
            wait_until(lambda log=log: "Registered to" in log.read_text())

    def leftovers(self, name):
        """The judge's folders there. Each is removed only as its supervisor exits."""
        return list((self.folder / name).glob("judge-*"))

    def _start(self, name, role, *flags, **env):
        (own := self.folder / name).mkdir()
        arguments = [*map(str, (*LOOPBACK, *flags, "--scheduler-file", self._scheduler_file))]
        environment = os.environ | {"TMPDIR": str(own)} | env
        log = self.folder / f"{name}.log"
        log.touch()
        module = f"distributed.cli.dask_{role}"
        streams = [os.devnull, str(log), str(log)]
        pid = command_server.start_with_dask(module, arguments, own, environment, streams)
        process = ForkedProcess(pid)
        self._processes.append(process)
        return process

    def close(self):
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.wait()
