"""`judge debug` hands a solution to a real debugger, whose commands come from our stdin."""

import re

import pytest
from support import SUM, Terminal, assert_refused, needs, sums

DIVISION_IN_C = """#include <stdio.h>
int main(void) { int a, b; scanf("%d %d", &a, &b);
    printf("%d\\n", a / b); }"""
ASSERTION_IN_C = """#include <assert.h>
#include <stdio.h>
int main(void) { int a; scanf("%d", &a);
    assert(a < 0); }"""
SMALL_SUM = "a, b = map(int, input().split())\nprint(min(9, a + b))\n"


@needs("gcc", "gdb")
def test_gdb_stops_at_the_crash_on_the_solutions_own_line(judge):
    judge.write({"a.c": ASSERTION_IN_C} | sums({1: 1234}))
    outcome = judge("debug", "a.c", stdin="p a + 1\nbt\nquit\n")
    assert outcome.code == 0
    assert "a.c gets test 1 as its input, and runs up to the crash." in outcome.words
    assert "= 1235" in outcome.words
    assert re.search(r"#\d.* main \(\) at a.c:4", outcome.out), outcome


@needs("gcc", "gdb")
def test_gdb_stops_at_the_start_and_the_input_is_not_the_keyboard(judge):
    judge.write({"a.c": DIVISION_IN_C, "case.txt": "2468 2\n"})
    outcome = judge("debug", "a.c", "--input", "case.txt", stdin="next\np a\ncontinue\nquit\n")
    assert "gets case.txt as its input, and stops at its start" in outcome.words
    assert "= 2468" in outcome.words
    assert "1234" in outcome.words


def test_pdb_takes_the_first_failing_test_and_names_five_commands(judge):
    judge.write({"a.py": SMALL_SUM} | sums({1: 5, 2: 1234, 3: 77}))
    outcome = judge("debug", "a.py", stdin="next\np a + 1\nquit\n")
    assert "WA on 2" in outcome.words
    assert "(Pdb) 1235" in outcome.words
    commands = outcome.out.partition("Commands of pdb\n")[2].partition("\n\n")[0]
    first_words = [line.split()[0] for line in commands.splitlines()]
    assert first_words == ["next", "step", "break", "p", "quit"]


def test_pdb_stops_at_an_error_on_the_solutions_own_line(judge):
    source = "import random\ndef pick(text):\n    return random.choice([])\npick(open('in').read())"
    judge.write({"a.py": source} | sums({1: 5, 2: 1234}))
    flags = ("--test", 2, "--input-file", "in")
    outcome = judge("debug", "a.py", *flags, stdin="p text\nquit\n")
    assert "IndexError" in outcome.words
    assert "a.py(3)pick()" in outcome.words
    assert "'1234 0\\n'" in outcome.words


def test_pdb_shows_the_ends_of_a_deep_recursion_and_counts_the_rest(judge):
    judge.write({"a.py": "def f(n):\n    return n and f(n - 1) or 1 / n\nf(99)"} | sums({1: 5}))
    outcome = judge("debug", "a.py", stdin="where\nup 50\nwhere\nquit\n")
    assert re.findall(r"\[(\d+) more calls]", outcome.out) == ["93", "43", "43"]


def test_the_arrow_keys_work_in_pdb_and_leave_the_input_alone(judge):
    pytest.importorskip("readline")
    judge.write({"a.py": "a = 0\na = open(0).read().split()[0]\nprint(a)"} | sums({1: 1234}))
    with Terminal(judge.folder, "debug", "a.py", "--input", "1.in") as terminal:
        terminal.read_until("(Pdb)")
        for keys in ("next\n", "\x1b[A\n"):
            terminal.type(keys)
            shown = terminal.read_until("(Pdb)")
        assert "-> print(a)" in shown
        terminal.type("continue\n")
        assert "1234" in terminal.read_until()


def test_submit_offers_the_debugger_after_a_crash(judge):
    judge.write({"a.py": "1 // 0"} | sums({1: 5}))
    assert "  judge debug a.py --test 1\n" in judge("submit", "a.py").out


def test_a_missing_debugger_gets_a_line_on_how_to_install_it(judge):
    judge.write({"a.c": DIVISION_IN_C} | sums({1: 5}))
    outcome = judge("debug", "a.c", env={"PATH": judge.folder})
    assert outcome.code == 3
    assert "Neither gdb nor lldb was found. Install" in outcome.words


def test_a_compile_error_is_shown(judge):
    judge.write({"a.py": "print("} | sums({1: 5}))
    outcome = judge("debug", "a.py")
    assert outcome.code == 1
    assert "Compile error" in outcome.words


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("a.py --test 1 --input 1.in", "Choose one"),
        ("a.py --input -", "needs the keyboard"),
        ("a.py --input nowhere", "nowhere"),
        ("a.py --test 9", "no test '9'"),
        ("a.py --interactor a.py", "interactive"),
        ("a.js", "Only Python, C and C++"),
    ],
)
def test_what_cannot_be_debugged_is_refused(judge, arguments, words):
    judge.write({"a.py": SUM, "a.js": ""} | sums({1: 5}))
    assert_refused(judge("debug", *arguments.split()), words)
