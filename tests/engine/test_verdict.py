"""The pure decisions: verdicts, reruns, and the search for a failing case."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write

from judge.commands.stress.sizes import Sizes
from judge.commands.submit.failing_case import shortest_failing_run
from judge.engine.pool import Pool, usable_cores
from judge.engine.verdict import decide, doubtful
from judge.files import store
from judge.languages.java import public_class
from judge.languages.sources import read_program
from judge.languages.table import Languages
from judge.model.execution import Execution
from judge.model.problem import MIB, Limits
from judge.model.program import Executable, Language
from judge.model.verdict import Verdict, overall

LIMITS = Limits(time=1, memory=32)
PROGRAM = Executable("a", Language("plain"), ())
FAULTS = [
    ("JE", {"fault": "no such file"}),
    ("MLE", {"memory_bytes": 32 * MIB + 1}),
    ("OLE", {"stop": "output"}),
    ("TLE", {"cpu_seconds": 1.001}),
    ("RE", {"exit_code": 3}),
]


@given(st.sets(st.integers(0, len(FAULTS) - 1), min_size=1))
def test_the_gravest_fault_decides(chosen):
    fields = {name: value for index in chosen for name, value in FAULTS[index][1].items()}
    assert decide(Execution(**fields), PROGRAM, LIMITS).verdict == FAULTS[min(chosen)][0]


def test_exactly_at_the_limits_is_within_them():
    assert decide(Execution(cpu_seconds=1, memory_bytes=32 * MIB), PROGRAM, LIMITS) is None


@pytest.mark.parametrize(
    ("execution", "rerun"),
    [
        (Execution(cpu_seconds=1.1), True),
        (Execution(cpu_seconds=1.21, stop="cpu"), False),
        (Execution(cpu_seconds=0.5, stop="wall", starved_seconds=2.4), True),
        (Execution(cpu_seconds=0.01, stop="wall", starved_seconds=0.02), False),
    ],
)
def test_which_time_outs_are_doubted(execution, rerun):
    assert doubtful(execution, LIMITS) is rerun


@pytest.mark.parametrize(
    ("cases", "verdict"), [("", "SKIP"), ("AC SKIP", "SKIP"), ("AC TLE WA", "TLE"), ("AC AC", "AC")]
)
def test_overall_verdict(cases, verdict):
    assert overall(map(Verdict, cases.split())) == verdict


@given(st.data(), st.integers(2, 60))
def test_the_failing_run_is_the_shortest_whatever_the_guess(data, count):
    victim = data.draw(st.integers(0, count - 1))
    culprit = data.draw(st.integers(0, victim))
    guess = data.draw(st.integers(0, count + 1))
    found = shortest_failing_run(count, lambda start, end: start <= culprit and victim < end, guess)
    assert found == (culprit, victim + 1)


def test_stress_sizes_start_small_and_reach_every_size():
    sizes = [Sizes(2, 6).of_round(number) for number in range(200)]
    assert set(sizes[:10]) == {2}
    assert set(sizes[100:]) == {2, 3, 4, 5, 6}


def test_nothing_runs_beside_a_job_that_asked_to_be_alone():
    running, company, pool = set(), [], Pool(2)
    pause = threading.Event()

    def work(worker, item):
        if item % 3:
            running.add(item)
            pause.wait(0.002)
            running.discard(item)
            return
        with worker.turns.alone():
            company.extend(running)
            running.add(item)
            pause.wait(0.002)
            running.discard(item)
            company.extend(running)

    with pool.each(work, range(60)) as results:
        assert len(list(results)) == 60
    assert company == []


def test_there_are_never_more_jobs_than_cores():
    assert len(Pool(10_000).workers) == usable_cores()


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


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("// public class Old\npublic final class New {}", "New"),
        ('class A { public static class B {} String s = "} public class C"; }', None),
        ("class A { char c = '{'; }\npublic class 求和 {}", "求和"),
    ],
)
def test_javas_public_class(source, name):
    assert public_class(source.encode()) == name


@pytest.mark.parametrize(
    ("statement", "files"),
    [
        ("import os, a as x, b", {"a.py", "b.py", "c.py"}),
        ("from a import *", {"a.py"}),
        ("from pkg import d", {"pkg/__init__.py", "pkg/d.py"}),
        ("import pkg.d", {"pkg/__init__.py", "pkg/d.py"}),
        ("a, b = 1, 2", set()),
    ],
)
def test_a_python_program_brings_along_what_it_imports(tmp_path, statement, files):
    modules = dict.fromkeys(("a.py", "c.py", "x.py", "pkg/__init__.py", "pkg/d.py"), "")
    write(tmp_path, modules | {"b.py": "import c", "main.py": statement})
    assert read_program(tmp_path / "main.py", Languages()).files.keys() == files | {"main.py"}
