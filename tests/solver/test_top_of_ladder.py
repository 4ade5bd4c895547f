"""The top three HDU 1010 solutions against the frontier DP, and the DP against brute force."""

import importlib.util
import itertools
import sys
from pathlib import Path
from random import Random

import pytest
from solver.frontier import feasible_lengths
from solver.grids import any_grid, as_grid, random_grid

ROOT = Path(__file__).resolve().parents[2]
ALL_SECONDS = range(1, 50)

# Obstacles that a search from the start meets late, or meets again and again.
STUBBORN = [
    ("....... ....... D...... ....... X...XXX ..S.... ..X....", 33),
    ("....... ....X.. .....XX ....... ....... ......S ......D", 41),
    (".....D. ...X... .SX.... ....... ....... ....... .......", 40),
    ("X...... ...X..D ..X.... ...X... .X.S... ....... .......", 40),
    ("....... ...X... ....X.. ...X... ....X.X .D.S... .......", 30),
    ("X...... ......S ..X..D. .X..X.. .X.XX.. ....... .....XX", 34),
    ("....... ....... ....... .S..... ....XX. ...X... ...D...", 39),
    ("....... ....... ....... ....X.. ....SX. .XX.... ..D....", 40),
    # The same cells are left with different times, which the memo must tell apart.
    (".....XX S....XX XX...X. ...D... ...X... .X..X.. .......", 15),
]


def load(name):
    path = ROOT / "solutions" / "hdu1010" / f"{name}.py"
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def assert_agrees_for_every_time(solution, grid):
    accepted = {seconds for seconds in ALL_SECONDS if solution.can_escape(grid, seconds)}
    assert accepted == feasible_lengths(grid), "\n".join(grid)


def count_calls(function_name, solution, grid, seconds):
    calls = 0

    def on_call(frame, _event, _argument):
        nonlocal calls
        calls += frame.f_code.co_name == function_name

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        solution.can_escape(grid, seconds)
    finally:
        sys.settrace(previous)
    return calls


def brute_force_lengths(grid):
    marks = {(r, c): mark for r, line in enumerate(grid) for c, mark in enumerate(line)}
    walks = [[cell] for cell, mark in marks.items() if mark == "S"]
    lengths = set()
    while walks:
        walk = walks.pop()
        r, c = walk[-1]
        for cell in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if marks.get(cell) == "D":
                lengths.add(len(walk))
            elif marks.get(cell) == "." and cell not in walk:
                walks.append([*walk, cell])
    return lengths


def test_frontier_dp_agrees_with_brute_force():
    rng = Random(1)
    for _ in range(300):
        grid = any_grid(rng, rng.randint(2, 5), rng.randint(2, 5))
        assert feasible_lengths(grid) == brute_force_lengths(grid), "\n".join(grid)


@pytest.mark.parametrize("name", ["flood_fill", "dead_ends", "fast"])
def test_every_2x3_grid(name):
    solution = load(name)
    for marks in itertools.product("SDX.", repeat=6):
        if marks.count("S") == marks.count("D") == 1:
            assert_agrees_for_every_time(solution, as_grid(list(marks), 3))


@pytest.mark.parametrize("name", ["flood_fill", "dead_ends"])
def test_rungs_on_random_grids(name):
    solution, rng = load(name), Random(2)
    for rows, columns in itertools.product(range(2, 8), repeat=2):
        if rows * columns <= 28:
            for _ in range(5):
                assert_agrees_for_every_time(solution, any_grid(rng, rows, columns))


@pytest.mark.parametrize("rows", range(2, 8))
def test_fast_on_every_size(rows):
    fast, rng = load("fast"), Random(rows)
    for columns in range(2, 8):
        for _ in range(10):
            assert_agrees_for_every_time(fast, any_grid(rng, rows, columns))


@pytest.mark.parametrize("always_probe", [False, True])
def test_fast_on_7x7(always_probe):
    fast, rng = load("fast"), Random(always_probe)
    if always_probe:  # Random grids seldom get that far by themselves.
        fast.COSTLY = 0
    for _ in range(25 if always_probe else 100):
        assert_agrees_for_every_time(fast, random_grid(rng, 7, 7, rng.randint(0, 12)))


@pytest.mark.parametrize(("rows", "seconds"), STUBBORN)
def test_fast_on_stubborn_grids(rows, seconds):
    fast, grid = load("fast"), rows.split()
    assert count_calls("deduce", fast, grid, seconds) < 800
    assert_agrees_for_every_time(fast, grid)


def test_fast_does_not_wander_off_when_time_is_short():
    rows = "....... ...X... ...X... ...X... ....X.. D....S. ......."
    assert count_calls("deduce", load("fast"), rows.split(), 9) < 50


def test_fast_answers_the_hard_group_with_little_work():
    path = ROOT / "testdata" / "hdu1010" / "hard" / "longest_walks_7x7.in"
    words = path.read_text().split()[:-3]
    cases = [(words[at + 3 : at + 10], int(words[at + 2])) for at in range(0, len(words), 10)]
    fast = load("fast")
    answers = ["YES" if fast.can_escape(*case) else "NO" for case in cases]
    assert answers == path.with_suffix(".out").read_text().split()
    assert sum(count_calls("deduce", fast, *case) for case in cases) < 1200


def test_each_rung_visits_fewer_nodes_than_the_one_below():
    rng = Random(3)
    grids = [random_grid(rng, 5, 5, 3) for _ in range(20)]
    cases = [(grid, max(feasible_lengths(grid), default=0) + 2) for grid in grids]
    parity, flood_fill, dead_ends = (
        sum(count_calls("search", solution, *case) for case in cases)
        for solution in map(load, ["parity", "flood_fill", "dead_ends"])
    )
    assert parity > flood_fill > dead_ends
