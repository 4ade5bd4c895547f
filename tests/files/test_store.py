"""Storing tests."""

import pytest
from support import write

from judge.files import store


@pytest.mark.parametrize("failing_step", [1, 2])
def test_a_test_is_written_whole_or_not_at_all(tmp_path, monkeypatch, failing_step):
    write(tmp_path, {"input": "1\n", "answer": "2\n"})
    rename, steps = type(tmp_path).rename, iter(range(1, 3))

    def interrupted(self, target):
        rename(self, target)
        if next(steps) == failing_step:
            raise KeyboardInterrupt

    monkeypatch.setattr(type(tmp_path), "rename", interrupted)
    with pytest.raises(KeyboardInterrupt), store.locked(tmp_path / "tests") as test_store:
        test_store.put([("a", tmp_path / "input", tmp_path / "answer")])
    assert list((tmp_path / "tests").iterdir()) == []
