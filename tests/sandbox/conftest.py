import os
import subprocess
import sys

import pytest
from reused_sandboxes import FRESH_VARIABLE


@pytest.fixture(autouse=True)
def fresh_supervisors(monkeypatch):
    """These tests check what a supervisor inherits, so each starts as it does for users."""
    monkeypatch.setenv(FRESH_VARIABLE, "1")


@pytest.fixture
def busy_core():
    """The number of a core of which a program gets at most a twelfth."""
    core = min(os.sched_getaffinity(0))
    command = [sys.executable, "-Sc", "import time\nwhile time.process_time() < 20: pass"]
    hogs = []
    try:
        for _ in range(11):
            # Linux may share a core out by session, and not by process.
            hogs.append(subprocess.Popen(command, start_new_session=True))
            os.sched_setaffinity(hogs[-1].pid, [core])
        yield core
    finally:
        for hog in hogs:
            hog.kill()
        for hog in hogs:
            hog.wait()
