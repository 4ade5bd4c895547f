"""The Python API."""

import ctypes
import os
import subprocess
import sys

import pytest
import reused_sandboxes
from support import ROOT, SUM, write

import judge as api


def python(folder, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


def test_the_example_runs(tmp_path):
    done = python(tmp_path, ROOT / "examples/api.py")
    assert done.returncode == 0
    assert done.stderr == ""
    for line in ("parity: AC", "fast.py: ", "wrong_door_crossed: WA"):
        assert line in done.stdout


def test_every_public_name_exists_and_is_documented():
    page = (ROOT / "docs/api.md").read_text()
    assert [getattr(api, name).__name__ for name in api.__all__] == api.__all__
    assert [name for name in api.__all__ if name not in page] == []


def test_the_api_leaves_its_caller_as_it_was(tmp_path, capfd, monkeypatch):
    write(tmp_path, {"a.py": SUM, "1.in": "1 2", "1.out": "3"})
    monkeypatch.setenv(reused_sandboxes.FRESH_VARIABLE, "1")
    descriptors = len(os.listdir("/dev/fd"))
    assert api.submit(None, tmp_path / "a.py").verdict is api.Verdict.AC
    with pytest.raises(api.UsageError, match="no problem 'nothing'"):
        api.submit("nothing", tmp_path / "a.py")
    subreaper = ctypes.c_int()
    ctypes.CDLL(None).prctl(37, ctypes.byref(subreaper))
    assert subreaper.value == 0
    assert len(os.listdir("/dev/fd")) == descriptors
    assert capfd.readouterr() == ("", "")
