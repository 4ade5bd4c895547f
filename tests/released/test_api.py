"""The functions and classes of `import judge`, as commit 225fd2f released them."""

import inspect

import pytest
from released.scenarios import set_up

import judge

SIGNATURES = {
    "submit": "problem, solution, *, only=(), fail_fast=False, **settings",
    "compare": "problem, *solutions, seconds=10, count=False, **settings",
    "stress": "problem, solution, *, against=None, generator=None, seconds=10, seed=1, **settings",
}


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(set_up(tmp_path))
    return tmp_path


def values(result, names):
    return [getattr(result, name) for name in names.split()]


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    released = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    today = inspect.signature(getattr(judge, name)).parameters
    kept = [p.replace(annotation=p.empty) for p in today.values() if p.name in released]
    added = [p for p in today.values() if p.name not in released]
    assert kept == list(released.values())
    assert all(p.kind is p.KEYWORD_ONLY and p.default is not p.empty for p in added)


def test_verdicts_are_strings():
    for name in ("AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE", "JE", "SKIP"):
        assert judge.Verdict[name] == name


def test_every_setting(workspace):
    settings = {
        "root": workspace,
        "tests": workspace / "t",
        "group": "all",
        "time_limit": 5,
        "memory_limit": 100,
        "output_limit": 1,
        "checker": "tokens",
        "float_tolerance": 0.1,
        "interactor": None,
        "validator": "right.py",
        "binary": True,
        "language": "python",
        "python": "python3",
        "sanitize": True,
        "isolate": False,
        "jobs": 1,
    }
    assert judge.submit("sum", workspace / "right.py", **settings).verdict == "AC"


def test_submission(workspace):
    result = judge.submit("sum", "wrong.py", only=["sample", "old/1"], fail_fast=True)
    case = result.cases[0]
    assert isinstance(result, judge.Submission) and isinstance(case, judge.CaseResult)
    names = "verdict detail first_failure passed problem solution notes"
    assert values(result, names) == ["WA", "", case, 0, "sum", "wrong.py", ()]
    detail = "line 1: expected 15, got 0"
    assert values(case, "name verdict detail rerun") == ["old/1", "WA", detail, False]
    assert min(values(case, "cpu_ms wall_ms memory_kib")) > 0
    assert result.cases[1].verdict == "SKIP"


def test_compare_result(workspace):
    result = judge.compare(None, "right.py", "wrong.py", seconds=0.01, count=True, tests="t")
    right, wrong = result.solutions
    assert isinstance(result, judge.CompareResult)
    assert values(result, "outputs_agree winner") == [False, None]
    assert "wrong.py is wrong" in result.conclusion
    names = "solution verdict speedup speedup_low speedup_high lower_bound significant calls"
    assert values(right, names) == ["right.py", "AC", 1, 1, 1, False, False, 0]
    assert (wrong.verdict, wrong.speedup, wrong.cpu_ms > 0) == ("WA", None, True)


def test_stress_result(workspace):
    generator = "problems/sum/generator.py"
    result = judge.stress("sum", "wrong.py", against="reference", generator=generator, seed=3)
    assert isinstance(result, judge.StressResult)
    assert (result.rounds, result.seconds > 0) == (1, True)
    names = "verdict seed size input expected output"
    assert values(result.failure, names) == ["WA", 3, 1, "3 1 100\n", "104\n", "0\n"]


def test_which_faults_are_raised_and_which_are_verdicts(workspace):
    assert judge.submit("sum", "broken.py").verdict == "CE"
    assert judge.submit("sum", "right.py", checker="broken.py").verdict == "JE"
    assert judge.compare("sum", "broken.py").solutions[0].verdict == "CE"
    with pytest.raises(judge.CompileError, match="SyntaxError"):
        judge.stress("sum", "broken.py")
    with pytest.raises(judge.JudgeError, match="generator"):
        judge.stress("sum", "right.py", generator="crash.py")
    with pytest.raises(judge.JudgeError, match="checker"):
        judge.compare("sum", "right.py", checker="broken.py")
    with pytest.raises(judge.UsageError, match="no problem"):
        judge.submit("nothing", "right.py")
