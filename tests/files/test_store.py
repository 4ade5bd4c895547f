"""Storing tests."""

import itertools
import subprocess
import sys

import pytest
from support import write

from judge.files import store, testfiles


@pytest.mark.parametrize("failing_step", [1, 2, 3])
def test_a_test_is_written_whole_or_not_at_all(tmp_path, monkeypatch, failing_step):
    write(tmp_path, {"input": "1\n", "answer": "2\n"})
    rename, steps = type(tmp_path).rename, itertools.count(1)

    def interrupted(self, target):
        rename(self, target)
        if next(steps) == failing_step:
            raise KeyboardInterrupt

    monkeypatch.setattr(type(tmp_path), "rename", interrupted)
    with pytest.raises(KeyboardInterrupt), store.locked(tmp_path / "tests") as test_store:
        test_store.put([("a", tmp_path / "input", tmp_path / "answer")])
    assert list((tmp_path / "tests").iterdir()) == []


# It dies without any cleaning up, just before the rename with this number.
KILLED = """
import itertools, os, sys
from pathlib import Path
from judge.files import store

rename, steps = Path.rename, itertools.count()
Path.rename = lambda *paths: os._exit(9) if next(steps) == int(sys.argv[1]) else rename(*paths)
with store.locked(Path("tests")) as stored:
    stored.put([(name, Path("input"), Path("answer")) for name in ("a", "hard/b")])
"""


@pytest.mark.parametrize("step", range(6))
def test_after_a_kill_the_next_reader_finds_all_the_tests_or_none(tmp_path, step):
    write(tmp_path, {"input": "1\n", "answer": "2\n"})
    assert subprocess.run([sys.executable, "-c", KILLED, str(step)], cwd=tmp_path).returncode == 9
    found = testfiles.read_folder(tmp_path / "tests")
    assert found.faults_with_answers_needed() == []
    assert [test.name for test in found.tests] == (["a", "hard/b"] if step else [])
    with store.locked(tmp_path / "tests"):
        assert not list(tmp_path.glob("tests/.*"))
