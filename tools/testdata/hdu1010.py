"""Inputs for hdu1010: random cases, kept if they probe the right thing at the right cost.

Cost is counted in nodes of the search, never in seconds, so every machine picks the same cases.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, permutations
from random import Random

from .walks import DIRECTIONS, Case, TooCostly, count_nodes, walk_lengths

SAMPLE = [Case(("S.X.", "..X.", "..XD", "...."), 5), Case(("S.X.", "..X.", "...D"), 5)]
SMALL_SHAPES = [(2, 3), (3, 2), (3, 3), (2, 5), (5, 2), (3, 4), (4, 3), (4, 4)]
MAX_DRAWS = 30_000
# The nodes that plain backtracking spends on each kind of case in one timing test.
TIMING_SHARES = {
    "door far away": 580_000,
    "odd spare time": 160_000,
    "too few cells": 85_000,
    "tight fit": 45_000,
}

Grid = tuple[str, ...]


def grids(seed: str, shapes: list[tuple[int, int]], walls: range) -> Iterator[Grid]:
    rng = Random(seed)
    seen = set()
    for _ in range(MAX_DRAWS):
        rows, cols = rng.choice(shapes)
        cells = list(("SD" + "X" * rng.choice(walls)).ljust(rows * cols, ".")[: rows * cols])
        rng.shuffle(cells)
        grid = tuple("".join(cells[at : at + cols]) for at in range(0, len(cells), cols))
        if grid not in seen:
            seen.add(grid)
            yield grid
    raise ValueError(f"the recipe {seed!r} asks for more than these grids can give")


def pick(count: int, source: Iterable[Grid], times: Callable[[Grid], Iterable[int]]) -> list[Case]:
    cases = (Case(grid, seconds) for grid in source for seconds in times(grid) if seconds > 0)
    return list(islice(cases, count))


def free_cells(grid: Grid) -> int:
    return sum(len(row) - row.count("X") for row in grid)


def fooled_by_reusing(mark: str) -> list[Case]:
    """NO cases that turn YES if `mark` may be entered again, each beside a true YES."""

    def times(grid: Grid) -> list[int]:
        real = walk_lengths(grid)
        false = walk_lengths(grid, reusable=mark) - real
        return [min(false), max(real)] if false and real else []

    return pick(40, grids(mark, SMALL_SHAPES[:-1], range(4)), times)


def whole_grid(grid: Grid) -> list[int]:
    steps = free_cells(grid) - 1
    return [steps, steps + 1, steps + 2] if steps in walk_lengths(grid) else []


def boundaries(grid: Grid) -> list[int]:
    lengths = walk_lengths(grid)
    return [min(lengths) - 2, min(lengths), max(lengths), max(lengths) + 2] if lengths else []


def gaps(grid: Grid) -> list[int]:
    """A time of the right parity that fails, though a shorter and a longer one succeed."""
    lengths = walk_lengths(grid)
    missing = [time for time in range(1, max(lengths, default=0)) if time - 2 in lengths]
    return next(([time, max(lengths)] for time in missing if time not in lengths), [])


def walled_off(grid: Grid) -> list[int]:
    return [] if walk_lengths(grid) else [Case(grid, 0).distance + 2]


def cheap_in_every_order(case: Case, budget: int) -> bool:
    """Whether even plain backtracking ends within budget, whichever way it turns."""
    try:
        for order in permutations(DIRECTIONS):
            count_nodes(case, budget, order)
    except TooCostly:
        return False
    return True


def long_walks() -> list[Case]:
    """Full-size grids with T of the right parity, from 21 up."""
    rng = Random("long walks")
    cases = (
        Case(grid, rng.randrange(22, free_cells(grid) + 2, 2) - Case(grid, 0).distance % 2)
        for grid in grids("long walks", [(6, 6)], range(2, 9))
    )
    return list(islice((case for case in cases if cheap_in_every_order(case, 5000)), 30))


def odd_spare_time() -> list[Case]:
    """Open grids that parity settles at once, and that take C++ many seconds without it."""
    cases = pick(
        80,
        grids("odd", [(6, 6)], range(2)),
        lambda grid: [33 - Case(grid, 0).distance % 2],
    )
    # Some YES among them, or printing NO would pass.
    for at in range(4, len(cases), 8):
        cases[at] = Case(cases[at].grid, cases[at].distance)
    return cases


def time_for(kind: str, grid: Grid, rng: Random) -> int:
    distance, free = Case(grid, 0).distance, free_cells(grid)
    longest_conceivable = free - 1 - (free - 1 + distance) % 2
    return {
        "door far away": distance + rng.randint(0, 8),
        "odd spare time": longest_conceivable - 1,
        "too few cells": longest_conceivable + 2,
        "tight fit": longest_conceivable - rng.choice([0, 2, 4]),
    }[kind]


def timing(rows: int, cols: int, walls: range) -> list[Case]:
    """A kind of case for each rule to gain on, mixed by design: not a sample of typical inputs."""
    rng = Random(f"timing {rows} {cols}")
    room = dict(TIMING_SHARES)
    source = grids("timing", [(rows, cols)], walls)
    cases = []
    for kind in room:
        while room[kind] > 8000:
            grid = next(source)
            case = Case(grid, time_for(kind, grid, rng))
            far = kind == "door far away"
            if far and case.distance < 4:
                continue
            try:
                pruned = count_nodes(case, 2000, prune=True) if far else 0
                nodes = count_nodes(case, min(room[kind], 25_000))
            except TooCostly:
                continue
            if nodes >= max(1500, 3 * pruned):
                room[kind] -= nodes
                cases.append(case)
    rng.shuffle(cases)
    return cases


def inputs() -> dict[str, str]:
    narrow = [(2, 6), (6, 2), (3, 6), (6, 3)]
    tests = {
        "sample": SAMPLE,
        "start_is_not_floor": fooled_by_reusing("S"),
        "door_is_not_floor": fooled_by_reusing("D"),
        "door_walled_off": pick(
            30, grids("off", [(3, 4), (5, 5), (6, 6)], range(6, 16)), walled_off
        )
        + SAMPLE,
        "every_cell_used": pick(60, grids("whole", SMALL_SHAPES, range(3)), whole_grid),
        "gaps_between_lengths": pick(40, grids("gaps", [(3, 5), (5, 4)], range(2, 6)), gaps),
        "narrow_grids": pick(100, grids("narrow", narrow, range(5)), boundaries),
        "shortest_and_longest": pick(
            80, grids("bounds", [(5, 6), (6, 5), (6, 6)], range(8, 12)), boundaries
        ),
        "one_grid_every_time": [Case(("..X.", ".S..", "..D.", "X..."), t) for t in range(1, 50)],
        "long_walks": long_walks(),
        "odd_spare_time": odd_spare_time(),
        "timing/open_5x5": timing(5, 5, range(2)),
        "timing/walls_5x6": timing(5, 6, range(1, 5)),
        "timing/walls_6x6": timing(6, 6, range(2, 8)),
    }
    return {name: "".join(map(str, cases)) + "0 0 0\n" for name, cases in tests.items()}
