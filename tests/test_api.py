"""The Python API, the pytest plugin, help and shell completion."""

import ctypes
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import ROOT, SUM, sum_problem, write

import judge as api
from judge.commands.app import commands


def python(folder, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


def test_the_example_runs(tmp_path):
    done = python(tmp_path, ROOT / "examples/api.py")
    assert (done.returncode, done.stderr) == (0, "")
    for line in ("parity: AC", "fast.py: ", "wrong_door_crossed: WA"):
        assert line in done.stdout


def test_every_public_name_exists_and_is_documented():
    page = (ROOT / "docs/api.md").read_text()
    assert [getattr(api, name).__name__ for name in api.__all__] == api.__all__
    assert [name for name in api.__all__ if name not in page] == []


def test_the_api_leaves_its_caller_as_it_was(tmp_path, capfd):
    write(tmp_path, {"a.py": SUM, "1.in": "1 2", "1.out": "3"})
    descriptors = len(os.listdir("/dev/fd"))
    assert api.submit(None, tmp_path / "a.py").verdict is api.Verdict.AC
    with pytest.raises(api.UsageError, match="no problem 'nothing'"):
        api.submit("nothing", tmp_path / "a.py")
    subreaper = ctypes.c_int()
    ctypes.CDLL(None).prctl(37, ctypes.byref(subreaper))
    assert (subreaper.value, len(os.listdir("/dev/fd"))) == (0, descriptors)
    assert capfd.readouterr() == ("", "")


@pytest.fixture
def workspace(tmp_path):
    settings = '[expect]\n"slow.py" = "TLE"\n"wrong.py" = "WA"'
    solutions = {"solutions/sum/slow.py": SUM, "solutions/sum/wrong.py": "print(0)"}
    return write(tmp_path, sum_problem(settings) | solutions)


def test_pytest_makes_one_test_for_each_solution(workspace):
    done = python(
        workspace / "solutions", "-m", "pytest", "--judge", "--junitxml", workspace / "r.xml"
    )
    cases = ElementTree.parse(workspace / "r.xml").iter("testcase")
    passed = {case.get("name"): case.find("failure") is None for case in cases}
    assert passed == {"right.py[AC]": True, "slow.py[TLE]": False, "wrong.py[WA]": True}
    assert "slow.py is stated TLE but got AC" in done.stdout
    assert (
        "1 passed, 2 deselected"
        in python(workspace, "-m", "pytest", "--judge", "-k", "sum and wrong").stdout
    )


def test_without_the_flag_pytest_loads_and_collects_nothing_of_ours(workspace):
    test = "import sys\ndef test(): assert [m for m in sys.modules if m.startswith('judge')] == %r"
    write(workspace, {"test_a.py": test % ["judge", "judge.pytest_plugin"]})
    assert "1 passed in" in python(workspace, "-m", "pytest").stdout


def test_every_command_has_an_example_in_its_help(capsys):
    for name in commands.list_commands(None):
        commands.main([name, "--help"], "judge", standalone_mode=False)
        assert f"judge {name}" in capsys.readouterr().out.partition("Example")[2]


def test_version(judge):
    assert judge("--version").out == f"judge {api.__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("judge ver", "verify"),
        ("judge submit hd", "hdu1010"),
        ("judge submit maze rec", "recursive.py"),
    ],
)
def test_completion(judge, typed, offered):
    env = {"_JUDGE_COMPLETE": "bash_complete", "COMP_WORDS": typed, "COMP_CWORD": typed.count(" ")}
    assert judge(env=env).out == f"plain,{offered}\n"


def test_the_completion_script(judge):
    assert "_JUDGE_COMPLETE=zsh_complete" in judge("completion", "zsh").out


def test_submit_loads_no_heavy_library_that_it_does_not_use(tmp_path):
    write(tmp_path, {"a.py": SUM, "1.in": "1 2", "1.out": "3"})
    loaded = python(tmp_path, "-X", "importtime", "-m", "judge", "submit", "a.py", "--json").stderr
    names = {line.rpartition("|")[2].strip() for line in loaded.splitlines()}
    assert "click" in names
    assert not names & {"rich", "yaml", "jinja2", "watchfiles", "zipfile", "tomllib"}
