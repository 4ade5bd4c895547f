"""The default tests catch mistakes beyond the bundled ones."""

from itertools import permutations

import pytest
from problems.bundled import edited, source, stored_tests
from problems.mutants import DIRECTIONS, EDITS, is_rejected, mutants

ORDERS = list(permutations([(0, 1), (1, 0), (0, -1), (-1, 0)]))
# A mistake that loses the parity rule would never finish this one.
TOO_SLOW = "odd_spare_time"


def fails_a_test(problem, program):
    tests = (test for test in stored_tests(problem) if test.name != TOO_SLOW)
    return any(is_rejected(problem, program, test.text, test.answer) for test in tests)


@pytest.mark.parametrize(
    ("problem", "name"),
    [(problem, name) for (problem, _), edits in EDITS.items() for name in edits],
)
def test_mutant_is_rejected(problem, name):
    program = mutants(problem)[name]
    compile(program, name, "exec")
    assert fails_a_test(problem, program)


@pytest.mark.parametrize(("problem", "solution"), EDITS)
def test_the_solutions_that_are_mutated_pass(problem, solution):
    assert not fails_a_test(problem, source(problem, solution))


@pytest.mark.parametrize("order", ORDERS[1:], ids=str)
def test_maze_rejects_every_other_order_of_directions(order):
    assert fails_a_test("maze", edited(source("maze", "stack.py"), DIRECTIONS, str(order)))


@pytest.mark.parametrize("order", ORDERS, ids=str)
def test_maze_shortest_accepts_every_order_of_directions(order):
    program = edited(source("maze-shortest", "bfs.py"), DIRECTIONS, str(order))
    for test in stored_tests("maze-shortest"):
        if not test.name.startswith("largest"):
            assert not is_rejected("maze-shortest", program, test.text, test.answer), test.name


@pytest.mark.parametrize(
    ("problem", "solution", "test_name"),
    [
        ("hdu1010", "wrong_start_walkable.py", "start_is_not_floor"),
        ("hdu1010", "wrong_door_crossed.py", "door_is_not_floor"),
        ("hdu1010", "wrong_cell_count.py", "every_cell_used"),
        ("hdu1010", "wrong_shortest_path.py", "gaps_between_lengths"),
        ("maze", "wrong_order.py", "open_room"),
        ("maze-shortest", "wrong_depth_first.py", "sample"),
    ],
)
def test_wrong_solution_fails_the_test_made_for_it(problem, solution, test_name):
    [test] = (test for test in stored_tests(problem) if test.name == test_name)
    assert is_rejected(problem, source(problem, solution), test.text, test.answer)
