"""A workspace of format 1 opens whole, and is left unchanged.

In workspace/, commit 225fd2f's `new`, `listen`, `add`, `gen` and `import` wrote the tests and the
problems `sum` and `a-sum-求和`. The other problems and judge.toml use every key that it knew.
"""

import shutil

import pytest
from released.scenarios import HERE
from support import snapshot

FIELDS = ("title", "time_limit", "memory_limit", "output_limit", "checker", "tests")
SUM_TESTS = ["hard/added", "old/1", "sample", "size-3-seed-1", "加法"]


@pytest.fixture(autouse=True)
def workspace(judge):
    shutil.copytree(HERE / "workspace", judge.folder, dirs_exist_ok=True)
    yield
    assert snapshot(judge.folder) == snapshot(HERE / "workspace")


def test_every_problem_is_read_with_its_settings_and_tests(judge):
    problems = judge("list", "--json").json["problems"]
    assert {problem["id"]: [problem[field] for field in FIELDS] for problem in problems} == {
        "a-sum-求和": ["A. Sum 求和", 1.5, 64, 64, "lines", ["sample-1"]],
        "every-key": ["Every key", 3.5, 128, 8, "tokens", ["three", "timing/nine"]],
        "sum": ["sum", 2, 256, 64, "lines", SUM_TESTS],
        "talk": ["", 2, 256, 64, "interactive", ["added"]],
    }


def test_every_solution_keeps_its_verdict(judge):
    result = judge("verify", "--json").json
    assert result["ok"]
    assert [(row["solution"], row["expected"], row["verdict"]) for row in result["solutions"]] == [
        ("half.py", "AC", "AC"),
        ("rounded.py", "AC", "AC"),
        ("zero.snake", "WA|RE", "WA"),
        ("reference.py", "AC", "AC"),
        ("sum.py", None, "AC"),
    ]


def test_the_ladder_and_the_stress_sizes_apply(judge):
    compared = judge("compare", "every-key", "--seconds", 0.01, "--json").json
    assert [row["solution"] for row in compared["solutions"]] == ["rounded.py", "half.py"]
    assert compared["tests"] == ["timing/nine"]
    failure = judge("stress", "every-key", "zero", "--json").json["failure"]
    assert (failure["size"], failure["output"]) == (4, "0\n")
