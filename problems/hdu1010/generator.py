"""Print about ten random cases. Usage: generator.py SEED [SIZE], SIZE being the longest side.

Mistakes show where YES turns into NO, so T is mostly at or beside the shortest walk, the longest,
or the number of free cells. Two cases are SIZE×SIZE and nearly open, with T so large that no walk
fits: one of each parity. They make the work of a search grow with SIZE. Only the group `hard`
allows a SIZE of 7.
"""

import sys
from random import Random

DEFAULT_SIZE = 5
MIN_SIDE, MAX_SIDE = 2, 7
MAX_SECONDS = 49
SEARCH_BUDGET = 80


class Grid:
    """A random grid, with its cells numbered row by row."""

    def __init__(self, rng: Random, rows: int, cols: int, walls: int) -> None:
        self.rows, self.cols = rows, cols
        self.start, self.door, *self.walls = rng.sample(range(rows * cols), walls + 2)
        self.free = rows * cols - walls
        (row, col), (door_row, door_col) = divmod(self.start, cols), divmod(self.door, cols)
        self.distance = abs(row - door_row) + abs(col - door_col)

    def neighbours(self, cell: int) -> list[int]:
        row, col = divmod(cell, self.cols)
        steps = (
            (1, col + 1 < self.cols),
            (self.cols, row + 1 < self.rows),
            (-1, col > 0),
            (-self.cols, row > 0),
        )
        return [cell + step for step, inside in steps if inside and cell + step not in self.walls]

    def shortest_and_longest(self) -> tuple[int, int]:
        """Lengths of walks to the door. The longest is the best of a brief search."""
        steps = {self.start: 0}
        around = {}
        queue = [self.start]
        for cell in queue:
            around[cell] = self.neighbours(cell)
            for other in around[cell]:
                if other not in steps:
                    steps[other] = steps[cell] + 1
                    queue.append(other)
        if self.door not in steps:
            return self.distance, self.distance
        longest = steps[self.door]
        stack = [(self.start, 1 << self.start, 0)]
        for _ in range(SEARCH_BUDGET):
            if not stack:
                break
            cell, used, length = stack.pop()
            for other in around[cell]:
                if other == self.door:
                    longest = max(longest, length + 1)
                elif not used >> other & 1:
                    stack.append((other, used | 1 << other, length + 1))
        return steps[self.door], longest

    def case(self, seconds: int) -> str:
        marks = dict.fromkeys(self.walls, "X") | {self.start: "S", self.door: "D"}
        cells = "".join(marks.get(cell, ".") for cell in range(self.rows * self.cols))
        lines = [cells[at : at + self.cols] + "\n" for at in range(0, len(cells), self.cols)]
        return f"{self.rows} {self.cols} {max(1, min(seconds, MAX_SECONDS))}\n" + "".join(lines)


def boundary_case(rng: Random, size: int) -> str:
    rows, cols = rng.randint(MIN_SIDE, size), rng.randint(MIN_SIDE, size)
    density = rng.choice([0, 0.1, 0.2, 0.35])
    grid = Grid(rng, rows, cols, sum(rng.random() < density for _ in range(rows * cols - 2)))
    if rng.random() < 0.05:
        return grid.case(rng.randint(1, MAX_SECONDS))
    shortest, longest = grid.shortest_and_longest()
    between = rng.randrange(shortest, longest + 1, 2)
    boundary = rng.choice([shortest, between, longest, longest, grid.free - 1])
    return grid.case(boundary + rng.choice([0, 0, 0, 0, 2, 2, -2, 1, -1]))


def exhausting_cases(rng: Random, size: int) -> list[str]:
    grids = [Grid(rng, size, size, walls=size // 3) for _ in range(2)]
    return [
        grid.case(grid.free + (grid.free + grid.distance + odd) % 2)
        for odd, grid in enumerate(grids)
    ]


def generate(seed: int, size: int = DEFAULT_SIZE) -> str:
    size = max(MIN_SIDE, min(size, MAX_SIDE))
    rng = Random(f"{seed} {size}")
    cases = [boundary_case(rng, size) for _ in range(rng.randint(6, 10))]
    cases += exhausting_cases(rng, size)
    rng.shuffle(cases)
    return "".join(cases) + "0 0 0\n"


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit("usage: generator.py SEED [SIZE]")
    sys.stdout.write(generate(*map(int, sys.argv[1:])))
