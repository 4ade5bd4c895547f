"""The files that a release stored for its users still open whole.

Each check of a stored.toml works on a new copy of the folder `stored/`, and has these keys:

    name    What it shows.
    folder  Where in the copy its commands run.
    env     Variables for the commands. Each names a folder in the copy.
    run     The commands, each with what its `json` must hold and its `exit` code (0 by default).
    files   What some files in the folder must hold at the end. No other file may have changed.
"""

import shlex
import shutil
from pathlib import Path

import pytest
from released.releases import HERE, assert_matches, read_releases
from support import snapshot, with_shortcuts

pytestmark = with_shortcuts
CHECKS = [
    pytest.param(HERE / commit / "stored", check, id=f"{commit}-{check['name']}")
    for commit, release in read_releases("stored.toml").items()
    for check in release["check"]
]
# Today's code may keep its own records in any form, as long as it reads the released ones.
FOLDERS_OF_RECORDS = {".judge-undo", ".judge-committed", "cache"}


def users_files(folder):
    files = snapshot(folder).items()
    return {
        name: content.decode()
        for name, content in files
        if FOLDERS_OF_RECORDS.isdisjoint(Path(name).parts)
    }


@pytest.mark.parametrize(("stored", "check"), CHECKS)
def test_stored_files(judge, monkeypatch, stored, check):
    shutil.copytree(stored, judge.folder, dirs_exist_ok=True)
    folder = judge.folder / check["folder"]
    for variable, path in check.get("env", {}).items():
        monkeypatch.setenv(variable, str(judge.folder / path))
    files_before = users_files(folder)

    for run in check["run"]:
        outcome = judge(*shlex.split(run["command"]), "--json", cwd=folder)
        assert outcome.code == run.get("exit", 0), outcome
        assert_matches(outcome.json, run["json"], f"`{run['command']}`: json")

    files_after = users_files(folder)
    for name, content in check.get("files", {}).items():
        files_before.pop(name, None)
        assert_matches(files_after.pop(name, None), content, name)
    assert files_after == files_before
