"""Random HDU 1010 grids, shared by the tests and the benchmark."""

from random import Random


def random_grid(rng: Random, rows: int, columns: int, walls: int) -> list[str]:
    marks = list(("SD" + "X" * walls).ljust(rows * columns, "."))
    rng.shuffle(marks)
    return as_grid(marks, columns)


def as_grid(marks: list[str], columns: int) -> list[str]:
    return ["".join(marks[start : start + columns]) for start in range(0, len(marks), columns)]


def any_grid(rng: Random, rows: int, columns: int) -> list[str]:
    """Mostly with few walls, since many walls tend to cut off the door and leave no question."""
    most_walls = int((rows * columns - 2) * rng.choice([0.12, 0.25, 0.25, 0.4, 1]))
    return random_grid(rng, rows, columns, rng.randint(0, most_walls))
