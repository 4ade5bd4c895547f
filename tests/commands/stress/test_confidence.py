"""Stress says when it has shown nothing, and never loses what it has found."""

import pytest
from support import SUM, needs, sum_problem, with_shortcuts

import judge as api
from judge.judging.stress import shrinking

pytestmark = with_shortcuts
STRESS = ["stress", "a.py", "--against", "right.py", "--generator", "gen.py"]
FILES = {"a.py": SUM + "# mine", "right.py": SUM, "gen.py": "import sys\nprint(sys.argv[1], 1)"}
WRONG = {"a.py": "print(0)"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.py": "input()", "right.py": "pass"}, "right.py printed nothing in any round"),
        ({"a.py": SUM + "\n"}, "compared with itself"),
        ({"gen.py": "import sys\nprint(int(sys.argv[1]) % 2, 1)"}, "only 2 distinct inputs"),
        ({"a.py": "print(1)", "right.py": "print(+1)", "gen.py": ""}, "generator printed nothing"),
        ({}, ""),
    ],
)
def test_a_search_that_shows_little_says_why(judge, play_rounds, files, words):
    judge.write(FILES | files)
    # Two inputs are too few after 9 rounds, and one answer is doubted after 20.
    outcome = play_rounds(10 if words else 24, *STRESS)
    assert outcome.code == 0
    assert words in outcome.words
    assert ("Not proved" if words else "No failure") in outcome.words


@pytest.mark.parametrize(
    ("hooks", "note"),
    [
        ("def shrink(text): 1 / 0", "Shrinking stopped early. `shrink`"),
        ("def draw(*texts): return 7", "There is no picture. `draw`"),
        ("def split(", "cases.py was not used"),
    ],
)
def test_a_failure_is_shown_whatever_goes_wrong_afterwards(judge, hooks, note):
    judge.write(sum_problem(cases=hooks, generator=FILES["gen.py"]) | WRONG)
    outcome = judge("stress", "sum", "a.py", "--json")
    assert outcome.code == 1
    assert outcome.json["failure"]["input"] == "1 1\n"
    assert note in outcome.json["notes"][0]


def test_a_time_out_is_shown_though_the_generator_crashes_later(judge):
    generator = FILES["gen.py"] + "\nassert sys.argv[1] == '1'"
    judge.write(FILES | {"a.py": "while True: pass", "gen.py": generator})
    result = judge(*STRESS, "--time-limit", 0.1, "--json").json
    assert result["failure"]["verdict"] == "TLE"
    assert "ended early" in result["notes"][0]


@needs("sh")
def test_a_failure_that_does_not_repeat_is_still_a_failure(judge):
    mark = judge.folder / "failed"
    once = f'[ $a = 5 ] && [ ! -e "{mark}" ] && touch "{mark}" && b=0'
    judge.write(FILES | {"a.sh": f"#!/bin/sh\nread a b\n{once}\necho $((a + b))"})
    assert judge("stress", "a.sh", *STRESS[2:], "--json").json["failure"]["input"] == "5 1\n"


def test_shrinking_stops_what_is_running_when_its_time_is_up(judge, monkeypatch):
    monkeypatch.setattr(shrinking, "_SECONDS", 1)
    mark = judge.folder / "finished"
    hooks = f"import time\ndef shrink(text):\n    time.sleep(8)\n    open({str(mark)!r}, 'w')"
    judge.write(sum_problem(cases=hooks, generator=FILES["gen.py"]) | WRONG)
    result = api.stress("sum", judge.folder / "a.py", root=judge.folder)
    assert result.failure.input == "1 1\n"
    assert not mark.exists()
