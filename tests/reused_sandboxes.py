"""Lets one command after another use the same supervisors, each time with an emptied folder.

Starting two or three of them would take most of a short command's time. Each command still has
its own in tests/sandbox, and wherever a test runs it as a new process.
"""

import atexit
import os

from judge.engine import worker
from judge.sandbox import client
from judge.sandbox.supervisor import folders

FRESH_VARIABLE = "JUDGE_TEST_FRESH_SANDBOXES"
_MAX_IDLE = 8
# A supervisor keeps each script that it has run warm, which adds to the memory of later ones.
_MAX_USES = 50

_idle = []


def install():
    worker.Sandbox = _take_sandbox
    atexit.register(_retire_idle)


def _retire_idle():
    while _idle:
        _idle.pop().retire()


def _take_sandbox(isolated):
    if FRESH_VARIABLE in os.environ:
        return client.Sandbox(isolated)
    for sandbox in reversed(_idle[:]):
        if sandbox.settings == _settings(isolated):
            try:
                _idle.remove(sandbox)
            except ValueError:  # Another job has just taken it.
                continue
            return sandbox
    return _ReusedSandbox(isolated)


def _settings(isolated):
    """All that a supervisor is given at its start."""
    variables = dict(os.environ)
    variables.pop("PYTEST_CURRENT_TEST", None)
    return isolated, variables


class _ReusedSandbox(client.Sandbox):
    def __init__(self, isolated):
        super().__init__(isolated)
        self.settings = _settings(isolated)
        self._uses = 0
        self._own_files = None
        self._is_running = False

    def wait_until_ready(self):
        scratch = super().wait_until_ready()
        if self._own_files is None:
            self._own_files = set(os.listdir(scratch))
        return scratch

    def start(self, command):
        self._is_running = True
        super().start(command)

    def wait(self):
        execution = super().wait()
        self._is_running = False
        return execution

    def begin_shutdown(self):
        """Do nothing, as `close` decides whether it ends."""

    def close(self):
        self._uses += 1
        is_unfit = self.is_broken or self._is_running or self._own_files is None
        if is_unfit or self._uses >= _MAX_USES:
            self.retire()
            return
        for name in set(os.listdir(self.scratch)) - self._own_files:
            folders.remove(str(self.scratch / name))
        _idle.append(self)
        if len(_idle) > _MAX_IDLE:
            _idle.pop(0).retire()

    def retire(self):
        super().begin_shutdown()
        super().close()
