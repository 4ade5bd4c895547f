"""A real Dask scheduler and workers, all on loopback."""

import json
import os
import subprocess
import sys

from support import wait_until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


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

    def worker(self, name, **env):
        flags = ("--no-nanny", "--nthreads", "1", "--local-directory", self.folder / "dask")
        return self._start(name, "worker", *flags, **env)

    def wait_for(self, *names):
        for name in names:
            log = self.folder / f"{name}.log"
            wait_until(lambda log=log: "Registered to" in log.read_text())

    def leftovers(self, name):
        """The judge's folders there. Each is removed only as its supervisor exits."""
        return list((self.folder / name).glob("judge-*"))

    def _start(self, name, role, *flags, **env):
        (own := self.folder / name).mkdir()
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *flags]
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(
                [*map(str, command), "--scheduler-file", self._scheduler_file],
                cwd=own,
                env=os.environ | {"TMPDIR": str(own)} | env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process

    def close(self):
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.wait()
