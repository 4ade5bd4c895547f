"""judge verify, list, show, new and init."""

import shutil

import pytest
from support import ROOT, assert_refused, snapshot, sum_problem

PROBLEMS = sorted(path.name for path in (ROOT / "problems").iterdir())


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_bundled_problems_are_sound(judge, problem):
    judge.copy_problem(problem)
    if not shutil.which("g++"):
        pytest.skip("g++ is not installed")
    # Its four hangs take as long as all else together; test_interactive covers the kind.
    flags = ["--time-limit", "0.3"] if problem == "maze-robot" else []
    outcome = judge("verify", "--json", *flags)
    assert (outcome.code, outcome.json["ok"]) == (0, True), outcome.json["problems"]
    assert all(row["expected"] for row in outcome.json["solutions"])


def test_expectations_are_held(judge):
    settings = '[expect]\n"right.py" = "AC"\n"either.py" = ["WA", "RE"]\n"wrong.py" = "AC"'
    solutions = {f"solutions/sum/{name}.py": "print(0)" for name in ("either", "wrong", "unstated")}
    judge.write(sum_problem(settings) | solutions)
    outcome = judge("verify", "--json")
    rows = {
        r["solution"]: (r["expected"], r["verdict"], r["ok"]) for r in outcome.json["solutions"]
    }
    assert (outcome.code, outcome.json["ok"]) == (1, False)
    assert rows == {
        "either.py": ("WA|RE", "WA", True),
        "right.py": ("AC", "AC", True),
        "unstated.py": (None, "WA", True),
        "wrong.py": ("AC", "WA", False),
    }
    words = judge("verify", "sum").words
    assert "wrong.py is stated AC but got WA on sample" in words
    assert "1:sample" in words


@pytest.mark.parametrize(
    ("files", "finding"),
    [
        ({"lost.out": "1"}, "lost.out has no input"),
        ({"lost.in": "1 1"}, "lost.in has no answer"),
        ({"twin.in": "20 22\r\n", "twin.out": "42"}, "'twin' has the same input as 'sample'"),
        (
            {"hard/x.in": "1 1", "hard/x.out": "3"},
            "reference disagrees with the answer of 'hard/x'",
        ),
        ({"big.in": "500 1", "big.out": "501"}, "'big' is illegal: line 1: too large"),
    ],
)
def test_findings(judge, files, finding):
    validator = "import sys\nif int(input().split()[0]) > 99: sys.exit('line 1: too large')"
    judge.write(sum_problem('optional_groups = ["hard"]', validator=validator))
    judge.write({f"testdata/sum/{name}": text for name, text in files.items()})
    outcome = judge("verify")
    assert outcome.code == 1
    assert finding in outcome.words


@pytest.mark.parametrize(
    ("validator", "reason"),
    [
        ("assert not input()", "`assert not input()` failed"),
        ("assert not input(), 'too long'", "too long"),
        ("import sys\nsys.tracebacklimit = 0\nassert not input()", "an assertion failed"),
    ],
)
def test_a_validator_may_reject_by_assert(judge, validator, reason):
    judge.write(sum_problem(validator=validator))
    outcome = judge("verify")
    assert outcome.code == 1 and reason in outcome.words, outcome


@pytest.mark.parametrize("validator", ["1 / 0", "import time; time.sleep(60)"])
def test_a_broken_validator_is_the_problems_fault(judge, validator):
    judge.write(sum_problem("tool_time_limit = 1", validator=validator))
    assert judge("verify").code == 3


def test_an_expectation_for_a_missing_file(judge):
    judge.write(sum_problem('[expect]\n"rihgt.py" = "AC"'))
    assert_refused(judge("verify"), "'expect'", "did you mean 'right.py'")


def test_list_and_show(judge):
    assert [problem["id"] for problem in judge("list", "--json").json["problems"]] == PROBLEMS
    assert "Tempter of the Bone 1 s, 32 MiB" in judge("list").words
    assert "parity.py:AC" in judge("show", "hdu1010").words
    assert "迷宫" in judge("show", "maze", "--lang", "zh").out


def test_a_statement_stays_text(judge):
    judge.write(sum_problem() | {"problems/sum/statement.md": "a \x1b[2J b &#x202e; &#12; c"})
    assert not set(judge("show", "sum").out) & set("\x1b\u202e\x0c")


def test_a_new_problem_works_at_once_and_is_never_replaced(judge):
    assert "judge submit two-sum reference" in judge("new", "two-sum").out
    assert judge("submit", "two-sum", "reference").code == 0
    assert judge("add", "two-sum", stdin="1 2 3").code == 0
    assert judge("verify").code == 0
    before = snapshot(judge.folder)
    assert_refused(judge("new", "two-sum"), "there already")
    assert snapshot(judge.folder) == before


def test_init_never_overwrites(judge):
    judge.write({"w/solutions/maze/stack.py": "mine"})
    assert judge("init", "w", "--json").json["kept"] == ["solutions/maze/stack.py"]
    assert (judge.folder / "w/solutions/maze/stack.py").read_text() == "mine"
    assert judge("submit", "hdu1010", "fast", "--test", "sample", "--root", "w").code == 0
