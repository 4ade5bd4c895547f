"""pytest --judge"""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import SUM, sum_problem, write


def python(folder, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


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
