"""Steps that make one case simpler, and tiny cases to fall back on."""

from collections.abc import Iterator
from itertools import product

from bone_case import Case, Cell

MIN_SIDE = 2
TINY_CELLS = 12

# Every direction, shape and kind of detour, in as few cells as show it.
TINY_GRIDS = (
    "SD/..",
    "DS/X.",
    "S./DX",
    "D./S.",
    "SX/XD",
    "S.D/XXX",
    "SXD/...",
    "DXS/.X.",
    ".SD/XXX",
    "SD./X..",
    "..X/DSX",
    "../SD/..",
    "S./X./D.",
    "D./XX/S.",
    "S../.X./..D",
    ".../.SD/...",
    "..D/.../S..",
    "SD../....",
    "..../DXXS",
    "S.../XXX./D...",
    ".../.S./.D./...",
    "....../S....D",
    "DS/../../../../..",
)


def simpler_cases(case: Case) -> Iterator[Case]:
    steps = (*_crops(case), *_less_time(case), *_other_walls(case), *_moved_ends(case))
    return iter(dict.fromkeys(step for step in steps if step.seconds > 0 and step.rank < case.rank))


def tiny_cases() -> Iterator[Case]:
    for picture in TINY_GRIDS:
        grid = tuple(picture.split("/"))
        free = sum(cell in "SD." for cell in picture)
        yield from (Case(grid, seconds) for seconds in range(1, free + 2))


def tiny_pairs() -> Iterator[list[Case]]:
    """For state kept between cases: YES and NO, large and small, walled and open, in any order."""
    seeds = [
        ("SD/..", 1),
        ("SD/..", 3),
        ("SD/X.", 3),
        ("D./.S", 2),
        ("SX/XD", 2),
        ("SXD/...", 2),
        ("SXD/...", 4),
        ("D../..S", 5),
        ("S./../.D", 3),
    ]
    cases = [Case(tuple(picture.split("/")), seconds) for picture, seconds in seeds]
    return map(list, product(cases, repeat=2))


def _crops(case: Case) -> Iterator[Case]:
    """Fewer rows or columns. A walk that passed through them gets shorter, so T must follow."""
    rows, cols = list(range(case.rows)), list(range(case.cols))
    smaller = [(kept, cols) for kept in _parts(rows)] + [(rows, kept) for kept in _parts(cols)]
    grids = sorted(dict.fromkeys(_keep(case, *kept) for kept in smaller), key=_area)
    for grid in grids:
        yield Case(grid, case.seconds)
        # The same number of spare cells as before.
        yield Case(grid, case.seconds - _free(case.grid) + _free(grid))
    for less in range(1, max(case.rows, case.cols) + 1):
        yield from (Case(grid, case.seconds - less) for grid in grids)


def _parts(lines: list[int]) -> list[list[int]]:
    half = max(MIN_SIDE, len(lines) // 2)
    parts = [lines[:half], lines[-half:]] + [lines[:at] + lines[at + 1 :] for at in lines]
    return [part for part in parts if MIN_SIDE <= len(part) < len(lines)]


def _keep(case: Case, rows: list[int], cols: list[int]) -> tuple[str, ...]:
    """The grid of these rows and columns. An S or D outside them moves to the nearest cell."""
    cells = {(row, col): case.grid[row][col] for row in rows for col in cols}
    for mark in "SD":
        if (old := case.find(mark)) not in cells:
            spare = [cell for cell in cells if cells[cell] not in "SD"]
            cells[min((abs(r - old[0]) + abs(c - old[1]), (r, c)) for r, c in spare)[1]] = mark
    return tuple("".join(cells[row, col] for col in cols) for row in rows)


def _less_time(case: Case) -> Iterator[Case]:
    for seconds in (1, 2, case.seconds // 2, case.seconds // 2 + 1):
        yield Case(case.grid, seconds)
    for less in (4, 2, 1):
        yield Case(case.grid, case.seconds - less)


def _other_walls(case: Case) -> Iterator[Case]:
    yield Case(tuple(row.replace("X", ".") for row in case.grid), case.seconds)
    for row, col in product(range(case.rows), range(case.cols)):
        if case.grid[row][col] == "X":
            yield Case(_paint(case, {(row, col): "."}), case.seconds)
        elif case.grid[row][col] == ".":
            # A wall goes up only as T goes down, or these two steps could undo each other.
            yield Case(_paint(case, {(row, col): "X"}), case.seconds - 2)


def _moved_ends(case: Case) -> Iterator[Case]:
    for mark in "SD":
        old = case.find(mark)
        for row, col in case.neighbours(old):
            if case.grid[row][col] in ".X":
                for left_behind, less in ("X", 1), (".", 1), (".", 0):
                    grid = _paint(case, {old: left_behind, (row, col): mark})
                    yield Case(grid, case.seconds - less)


def _paint(case: Case, marks: dict[Cell, str]) -> tuple[str, ...]:
    return tuple(
        "".join(marks.get((row, col), cell) for col, cell in enumerate(line))
        for row, line in enumerate(case.grid)
    )


def _area(grid: tuple[str, ...]) -> int:
    return len(grid) * len(grid[0])


def _free(grid: tuple[str, ...]) -> int:
    return _area(grid) - "".join(grid).count("X")
