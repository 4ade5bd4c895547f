"""The tests separate fast from slow. Work is counted in calls, which no busy machine changes.

CPython makes about two million calls of `search` a second.
"""

import difflib
from itertools import pairwise, permutations

import pytest
from problems.bundled import edited, search_calls, source, stored_test, stored_tests
from problems.mutants import DIRECTIONS

CALLS_IN_TIME_LIMIT = 2_000_000
RUNGS = ["no_pruning.py", "distance.py", "parity.py"]


@pytest.mark.parametrize("order", list(permutations([(0, 1), (1, 0), (0, -1), (-1, 0)])), ids=str)
def test_parity_needs_a_tenth_of_the_limit_in_every_order(order):
    program = edited(source("hdu1010", "parity.py"), DIRECTIONS, str(order))
    cap = CALLS_IN_TIME_LIMIT // 10
    for test in stored_tests("hdu1010"):
        assert search_calls(program, test.text, cap) < cap, test.name


def test_without_parity_one_test_needs_over_three_times_the_limit():
    # no_pruning.py visits every node that distance.py does.
    cap = 3 * CALLS_IN_TIME_LIMIT
    text = stored_test("hdu1010", "odd_spare_time").text
    assert search_calls(source("hdu1010", "distance.py"), text, cap) == cap


def test_no_other_test_makes_plain_backtracking_wait():
    cap = CALLS_IN_TIME_LIMIT // 4
    program = source("hdu1010", "no_pruning.py")
    tests = [test for test in stored_tests("hdu1010") if test.name != "odd_spare_time"]
    assert max(search_calls(program, test.text, cap) for test in tests) < cap


@pytest.mark.parametrize("test", stored_tests("hdu1010", "timing"), ids=lambda test: test.name)
def test_each_rule_saves_a_third_of_the_calls_on_the_timing_group(test):
    cap = CALLS_IN_TIME_LIMIT // 2
    rungs = [*RUNGS, "flood_fill.py", "dead_ends.py"]
    calls = [search_calls(source("hdu1010", rung), test.text, cap) for rung in rungs]
    assert calls[0] < cap
    assert all(before > 1.5 * after for before, after in pairwise(calls)), calls


@pytest.mark.parametrize(("lower", "upper"), list(pairwise(RUNGS)))
def test_a_rung_only_adds_its_rule(lower, upper):
    code = [source("hdu1010", name).split('"""', 2)[2].splitlines() for name in (lower, upper)]
    changes = [line[0] for line in difflib.ndiff(*code) if line[0] != " "]
    assert changes in (["+"] * 2, ["+"] * 3)


def test_unmarking_cells_makes_a_maze_of_1200_cells_hopeless():
    text = stored_test("maze", "random_30x40").text
    assert search_calls(source("maze", "recursive.py"), text, 10**6) <= 30 * 40
    assert search_calls(source("maze", "backtracking.py"), text, 10**6) == 10**6
